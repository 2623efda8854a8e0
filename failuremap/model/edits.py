"""A fault, a patch or a commit, as an author writes it: edits to a program."""

import re
from difflib import get_close_matches

from failuremap.core.diffs import faulty_lines, lines_of
from failuremap.core.errors import InputError
from failuremap.core.names import CELL_FILE
from failuremap.core.tables import Table
from failuremap.model.program import STAYS_INSIDE, Place, Program


class Edit(Table):
    """With `whole`, `new` is all of the file, and an empty one means that there is no file."""

    file: str = ""
    old: str = ""
    new: str
    whole: bool = False


def apply_edits(edits: list[Edit], program: Program, where: str) -> Program:
    for number, edit in enumerate(edits, 1):
        file = CELL_FILE if program.is_cell else edit.file
        if edit.whole and not program.is_cell and STAYS_INSIDE.fullmatch(file):
            files = {**program.files, file: edit.new}
            program = Program({n: t for n, t in files.items() if t or n != file}, program.module)
            continue
        if not edit.old:
            raise InputError(f"{where}: entry {number} needs `old`, the text to replace.")
        if file not in program.files:
            raise InputError(
                f"{where}: entry {number} needs `file`, one of {', '.join(program.code)}."
            )
        source = program.files[file]
        # Spaces at the end of a line cannot be seen, so they do not count.
        pattern = r"[ \t]*\n".join(map(re.escape, re.split(r"[ \t]*\n", edit.old)))
        places = list(re.finditer(pattern, source))
        if (count := len(places)) != 1:
            name = "reference.py" if program.is_cell else f"reference/{file}"
            edited = ", as the edits before it leave it" * (number > 1)
            lines = [line.strip() for line in lines_of(source)]
            close = [] if count else get_close_matches(edit.old.strip(), lines, n=1)
            nearest = f" The nearest line is {close[0]!r}." if close else ""
            raise InputError(
                f"{where}: {edit.old!r} stands {count} times in {name}{edited}. Copy `old` "
                f"from that file, with enough text around it to stand exactly once.{nearest}"
            )
        start, end = places[0].span()
        program = program.with_files({file: source[:start] + edit.new + source[end:]})
    return program


def faulty_places(broken: Program, fixed: Program) -> tuple[Place, ...]:
    return tuple(
        Place(file, line)
        for file in broken.files_unlike(fixed)
        if file in broken.files
        for line in faulty_lines(broken.files.get(file, ""), fixed.files.get(file, ""))
    )
