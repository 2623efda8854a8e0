"""Whether one lesson shows the fix of another."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

from failuremap.core.diffs import hunks, lines_of
from failuremap.core.source import parsed
from failuremap.model import Family, Program

_CONTEXT = 3


def shown_in(family: Family, others: Iterable[Family]) -> Family | None:
    """The first of the others that shows every passage of this lesson's fix."""
    for other in others:
        if other.id != family.id and _may_share_code(family, other):
            passages = _fix(family.starter, family.versions["fixed"])
            shown = _shown(tuple(other.versions.values()))
            if passages and all(passage in shown for passage in passages):
                return other
    return None


def _may_share_code(one: Family, other: Family) -> bool:
    """Only siblings share a project's files, and a library's would have to be fetched."""
    are_cells = one.starter.is_cell and other.starter.is_cell
    return are_cells or (one.contract.folder == other.contract.folder and not one.origin)


@cache
def _fix(broken: Program, fixed: Program) -> tuple[str, ...]:
    """The lines a fix brings or, where it only removes or moves code, those that then meet."""
    passages = []
    for file in fixed.files_unlike(broken):
        old, new = (_bare(lines_of(program.files.get(file, ""))) for program in (broken, fixed))
        for tag, _, _, start, end in hunks(old, new):
            if tag != "equal":
                lines = lines_of(new)
                reach = int(set(lines[start:end]) <= set(lines_of(old)))
                passages.append("\n".join([*lines[max(start - reach, 0) : end + reach], ""]))
    return tuple(passages)


@cache
def _shown(versions: tuple[Program, ...]) -> str:
    """All of a one-cell program. Of a project, the functions and lines around each difference.

    The rest of a project stands unmarked among hundreds of lines, and is never shown as a diff.
    """
    if versions[0].is_cell:
        return "".join(_bare(lines_of(program.text)) for program in versions)
    return "".join(
        _bare(excerpt)
        for program in versions
        for other in versions
        for file in program.files_unlike(other)
        for excerpt in _excerpts(program.files.get(file, ""), other.files.get(file, ""))
    )


def _excerpts(source: str, other: str) -> Iterator[list[str]]:
    tree, lines = parsed(source), lines_of(source)
    functions = [
        (node.lineno - 1, node.end_lineno or node.lineno)
        for node in (ast.walk(tree) if tree else ())
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ]
    for tag, start, end, _, _ in hunks(source, other):
        if tag != "equal":
            spans = [(first, last) for first, last in functions if first < end and start <= last]
            firsts, lasts = zip((max(start - _CONTEXT, 0), end + _CONTEXT), *spans, strict=True)
            yield lines[min(firsts) : max(lasts)]


def _bare(lines: Iterable[str]) -> str:
    """Whole lines, whatever their indentation, in a form that `in` can search."""
    return "".join(f"\0{line.strip()}\n" for line in lines if line.strip())
