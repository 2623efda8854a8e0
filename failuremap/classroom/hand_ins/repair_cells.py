"""Find the repairs in a notebook or a script, whatever editing has done to it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from failuremap.classroom.hand_ins.notebooks import Cell, Notebook
from failuremap.classroom.hand_ins.work import SavedRepair, Work
from failuremap.classroom.syllabus import Syllabus
from failuremap.core.source import as_python, parsed
from failuremap.judge.unchanged import is_unchanged
from failuremap.model import Family, Program
from failuremap.model.repair_cell import code_in, defines_solve, is_repair_of

LONGEST_REPAIR = 200_000

_OPENS = re.compile(r"""^[^#\n]*\bopen_lesson\(\s*(["'])([^"'\n]{1,100})\1""", re.MULTILINE)
_OPENING_LINES = re.compile(
    r"^(from failuremap import [\w, ]+|lesson\s*=\s*[\w.]*open_lesson\([^()\n]*\))[ \t]*$",
    re.MULTILINE,
)
_FENCED = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)
_DEFINITION = re.compile(r"^(#+ )?(async def|def|class) \w+[(:]", re.MULTILINE)
_HEADING = re.compile(r"\A#{1,6} ")


def cells_by_lesson(notebook: Notebook, name: str, syllabus: Syllabus) -> dict[str, list[Cell]]:
    """As in a kernel, a cell belongs to the lesson opened last, unless it names another.

    Editors drop metadata, so the first cell's call and the file's `name` stand in for it.
    """
    opened = {
        cell.number: syllabus.current_id(found[2])
        for cell in notebook.cells
        if cell.is_code and "open_lesson" in cell.text and (found := _OPENS.search(cell.text))
    }
    stamps = (cell.lesson for cell in notebook.cells if cell.lesson)
    main = syllabus.current_id(notebook.lesson or next(stamps, ""))
    main = main or next(iter(opened.values()), "") or syllabus.lesson_in_name(name)
    known = {main, *opened.values()}
    found_cells, lesson = defaultdict(list), main
    for cell in notebook.cells:
        lesson = opened.get(cell.number, lesson)
        own = syllabus.current_id(cell.lesson)
        found_cells[own if own and own in known else lesson].append(cell)
    with_work = {
        lesson: cells
        for lesson, cells in found_cells.items()
        if any(_is_repair(syllabus.families.get(lesson), cell) for cell in cells)
    }
    return with_work or ({main: list(notebook.cells)} if main else {})


def add_notebook(work: Work, file: str, cells: Sequence[Cell], family: Family) -> None:
    ids = ("", *family.ids)
    repairs = [cell for cell in cells if _is_repair(family, cell)]
    own = [cell for cell in repairs if cell.lesson in ids]
    tagged = [cell for cell in own if cell.tagged]
    defines = "defines the lesson's code" if family.contract.driver else "defines solve"
    if len(own) < len(repairs):
        work.notes.append(f"{file} holds a repair cell of another lesson, which was passed over.")
    if not own:
        work.notes.append(f"{file} has no code cell that is tagged repair or {defines}.")
    elif not tagged:
        work.notes.append(f"{file} has lost its repair tag, so a cell that {defines} stood in.")
    elif len(tagged) < len(own):
        work.notes.append(f"Another cell of {file} {defines}. It is judged too.")
    for cell in sorted(own, key=lambda cell: (not cell.tagged, -cell.number)):
        if len(cell.text) > LONGEST_REPAIR:
            work.notes.append(f"Cell {cell.number} of {file} is too long to be judged.")
        else:
            work.repairs += _repairs_in(cell, cells, file, family)
    work.cases += [cell.text for cell in cells if cell.is_code and ".guard(" in cell.text]


def add_script(work: Work, file: str, cell: Cell) -> None:
    """The repair alone, or a whole notebook that was exported as a script."""
    note = f"{file} is a Python file, not a notebook. All of it was judged."
    if len(cell.text) > LONGEST_REPAIR:
        work.notes.append(f"{file} is too long to be judged.")
    else:
        work.repairs.append(SavedRepair(file, 0, Program.of(_without_prose(_code(cell))), note))
    work.cases += [cell.text] * (".guard(" in cell.text)


def holds_repair(cells: Sequence[Cell], family: Family | None) -> bool:
    return any(_is_repair(family, cell) for cell in cells)


def _repairs_in(
    cell: Cell, cells: Sequence[Cell], file: str, family: Family
) -> Iterator[SavedRepair]:
    note = "" if cell.is_code else f"Cell {cell.number} of {file} is text, and was judged as code."
    parts = _with_adjacent_cells(cell, cells)
    whole = "\n".join(map(_code, parts))
    is_split = len(parts) > 1 and len(whole) <= LONGEST_REPAIR
    as_given = cell.as_given or (is_split and is_unchanged(Program.of(whole), family.starter))
    yield SavedRepair(file, cell.number, Program.of(_code(cell)), note, as_given)
    if is_split:
        span = f"Cells {parts[0].number} to {parts[-1].number} of {file}"
        note = f"{span} were judged as one: the repair needs more than one of them."
        yield SavedRepair(file, cell.number, Program.of(whole), note, as_given, last_resort=True)


def _with_adjacent_cells(cell: Cell, cells: Sequence[Cell]) -> list[Cell]:
    """The unbroken run of the learner's code around a cell, which may have been split."""

    def is_theirs(other: Cell) -> bool:
        return other.is_code and "lesson.show." not in other.text and not _OPENS.search(other.text)

    at = cells.index(cell)
    before = list(takewhile(is_theirs, reversed(cells[:at])))[::-1]
    return [c for c in (*before, cell, *takewhile(is_theirs, cells[at + 1 :])) if c.text.strip()]


def _is_repair(family: Family | None, cell: Cell) -> bool:
    if family and family.contract.package:
        return False
    if cell.tagged:
        return True
    if not (cell.is_code or _DEFINITION.search(cell.text)):  # To parse prose would load IPython.
        return False
    text = cell.text if cell.is_code else _code(cell)
    if not (is_repair_of(family, text) if family else defines_solve(text)):
        return False
    return cell.is_code or parsed(as_python(text)) is not None  # Prose may quote code.


def _code(cell: Cell) -> str:
    text = cell.text
    if not cell.is_code:
        text = fenced[1] if (fenced := _FENCED.fullmatch(text)) else text
        # In JupyterLab, the keys 1 to 6 turn a cell into a heading.
        if (plain := _HEADING.sub("", text)) != text and parsed(as_python(plain)):
            text = plain
    return _OPENING_LINES.sub("", code_in(text))


def _without_prose(script: str) -> str:
    """Colab exports each text cell as a string."""
    tree, lines = parsed(script), script.split("\n")
    for node in tree.body if tree else ():
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            if not node.col_offset and len(lines[last - 1].encode()) == node.end_col_offset:
                lines[first:last] = [""] * (last - first)
    return "\n".join(lines)
