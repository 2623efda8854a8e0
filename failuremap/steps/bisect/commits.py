"""The 60 commits that lead to a lesson's broken program: the author's, and small ones between."""

import ast
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from failuremap.core.errors import InputError
from failuremap.core.source import parsed
from failuremap.model import Program
from failuremap.model.program import is_test

COMMITS = 60

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Change:
    """A commit that the author wrote, and the files that it changed, as they were before it."""

    message: str
    before: dict[str, str]
    culprit: bool


@dataclass(frozen=True)
class Commit:
    message: str
    program: Program
    change: Change | None = None


class _Piece(NamedTuple):
    """A test, or a definition's docstring: something that can be left out and added later."""

    file: str
    name: str

    @property
    def message(self) -> str:
        if is_test(self.file):
            return f"Test: {self.name.removeprefix('test_').replace('_', ' ')}"
        return f"Document {self.name or self.file}"


def commits_of(broken: Program, changes: tuple[Change, ...]) -> list[Commit]:
    """The oldest first."""
    versions = [broken]
    for change in changes:
        versions.append(versions[-1].with_files(change.before))
    lasting = set.intersection(*(_pieces_of(version) for version in versions))
    wanted = COMMITS - 1 - len(changes)
    if len(lasting) < wanted:
        raise InputError(
            f"bisect: {COMMITS} commits take {wanted} docstrings and tests besides your own "
            f"commits, and the package has {len(lasting)}. Write more of any of these."
        )
    # A hash shuffles alike in every version of Python.
    pieces = sorted(lasting, key=lambda piece: hashlib.sha256(repr(piece).encode()).digest())
    commits, absent, done = [], set[_Piece](), 0
    for step in range(1, COMMITS):
        program = _without(versions[done], absent)
        if step * len(changes) // (COMMITS - 1) > done:
            commits.append(Commit(changes[done].message, program, changes[done]))
            done += 1
        else:
            absent.add(piece := pieces[len(absent)])
            commits.append(Commit(piece.message, program))
    return [Commit("Make the first release", _without(versions[-1], absent)), *commits[::-1]]


def _pieces_of(program: Program) -> set[_Piece]:
    files = ((name, text) for name, text in program.files.items() if name.endswith(".py"))
    return {_Piece(file, name) for file, text in files for name in _spans(text, is_test(file))}


def _without(program: Program, pieces: set[_Piece]) -> Program:
    files = {}
    for file in {piece.file for piece in pieces}:
        text = program.files[file]
        spans = _spans(text, is_test(file))
        gone = {number for piece in pieces if piece.file == file for number in spans[piece.name]}
        lines = enumerate(text.split("\n"), 1)
        files[file] = "\n".join(line for number, line in lines if number not in gone)
    return program.with_files(files)


@lru_cache(maxsize=128)
def _spans(text: str, tests: bool) -> Mapping[str, range]:
    """The numbers of each piece's lines, with the blank lines that belong to it."""
    tree, lines = parsed(text), ["start", *text.split("\n"), "end"]
    spans = {}
    for node in tree.body if tree and tests else ():
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            while not lines[first - 1]:
                first -= 1
            spans[node.name] = range(first, (node.end_lineno or first) + 1)
    for name, docstring in _docstrings(tree) if tree and not tests else ():
        last = docstring.end_lineno or docstring.lineno
        spans[name] = range(docstring.lineno, last + 1 + (not lines[last + 1]))
    return spans


def _docstrings(
    node: ast.Module | ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, name: str = ""
) -> Iterator[tuple[str, ast.stmt]]:
    if ast.get_docstring(node) and node.body[1:]:
        yield name, node.body[0]
    for child in node.body:
        if isinstance(child, _DEFINITIONS):
            yield from _docstrings(child, f"{name}.{child.name}".lstrip("."))
