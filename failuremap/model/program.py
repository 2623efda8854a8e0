"""A program is a set of files. A repair cell is the case of one file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from failuremap.core.names import CELL_FILE, CELL_MODULE

TESTS = "tests/"
STAYS_INSIDE = re.compile(r"(?!\.\.?(/|$))[^/\\:]+(/(?!\.\.?(/|$))[^/\\:]+)*")

_TEST = re.compile(r"^(test/|tests\.py$)|(^|/)(tests/|(test_[^/]*|conftest\.py|pytest\.ini)$)")


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"line {self.line}" + ("" if self.file == CELL_FILE else f" of {self.file}")


@dataclass(frozen=True)
class Program:
    """Text files by their paths, written with slashes. `module` is what a caller imports.

    A library's `release` changes much that is beside the point. Its `excerpt` is the lesson's
    starter with only the relevant changes, which is shown and never run. Reading a library's
    files may download them.
    """

    files: Mapping[str, str]
    module: str = CELL_MODULE
    release: str = field(default="", compare=False)
    excerpt: "Program | None" = field(default=None, compare=False)
    # Why each of these files, which the code does not import, could not be read.
    unread: Mapping[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, source: "str | Program") -> "Program":
        return source if isinstance(source, Program) else cls({CELL_FILE: source})

    def __hash__(self) -> int:
        return hash(frozenset(self.files.items()))

    @property
    def is_cell(self) -> bool:
        return self.module == CELL_MODULE

    @property
    def shown(self) -> "Program":
        """What to set beside the starter, for a reader."""
        return self.excerpt or self

    @property
    def code(self) -> dict[str, str]:
        """The Python files, apart from the tests."""
        return {n: t for n, t in self.files.items() if n.endswith(".py") and not is_test(n)}

    @property
    def tests(self) -> dict[str, str]:
        return {name: text for name, text in self.files.items() if is_test(name)}

    @property
    def text(self) -> str:
        """All the code as one text, for reading."""
        if self.is_cell:
            return self.files[CELL_FILE]
        return "\n".join(f"# {name}\n{text}" for name, text in sorted(self.code.items()))

    def with_files(self, files: Mapping[str, str]) -> "Program":
        return Program({**self.files, **files}, self.module)

    def files_unlike(self, other: "Program") -> list[str]:
        """The files, apart from tests, that differ or that only one of the two has."""
        names = sorted(self.files.keys() | other.files.keys())
        return [n for n in names if self.files.get(n) != other.files.get(n) and not is_test(n)]


def is_test_module(name: str) -> bool:
    return is_test(name) and bool(re.fullmatch(r"(.*/)?(test_[^/]*|[^/]*_test|tests?)\.py", name))


def is_test(name: str) -> bool:
    """A test, or a file that only serves the tests."""
    return bool(_TEST.search(name))
