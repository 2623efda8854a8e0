"""The separate changes between two versions, and the fewest of them that do a job."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from failuremap.core.diffs import hunks, lines_of
from failuremap.core.source import parsed
from failuremap.model import Program

Code = Mapping[str, str]


class Change(NamedTuple):
    """Lines `start` to `end` of the old file become lines `new_start` to `new_end` of the new."""

    file: str
    start: int
    end: int
    new_start: int
    new_end: int


def changes_between(old: Code, new: Code) -> list[Change]:
    changes = []
    for file in Program(old).files_unlike(Program(new)):
        if file in old and file in new:
            found = hunks(old[file], new[file])
            changes += [Change(file, *lines) for tag, *lines in found if tag != "equal"]
        else:
            ends = [len(lines_of(code.get(file, ""))) for code in (old, new)]
            changes.append(Change(file, 0, ends[0], 0, ends[1]))
    return changes


def applied(changes: Sequence[Change], old: Code, new: Code) -> dict[str, str]:
    files = dict(old)
    for file, start, end, new_start, new_end in sorted(changes, reverse=True):
        if file in new:
            lines = lines_of(files.get(file, ""))
            lines[start:end] = lines_of(new[file])[new_start:new_end]
            files[file] = "\n".join(lines) + "\n"
        else:
            del files[file]
    return files


def definitions_around(source: str, line: int) -> list[str]:
    """The names of the classes and functions that hold the line, the outermost first."""
    tree = parsed(source)
    return [
        node.name
        for node in (ast.walk(tree) if tree else ())
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        and node.lineno <= line <= (node.end_lineno or 0)
    ]


def fewest(changes: Sequence[Change], suffice: Callable[[list[Change]], bool]) -> list[Change]:
    """Leave out ever smaller runs of changes, until no single one can go."""
    kept, size = list(changes), len(changes)
    while True:
        size, count = max(size // 2, 1), len(kept)
        for start in reversed(range(0, count, size)):
            if (fewer := kept[:start] + kept[start + size :]) and suffice(fewer):
                kept = fewer
        if size == 1 and len(kept) == count:
            return kept
