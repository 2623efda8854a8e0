"""Turns the lines of a file into rows, or into reasons for rejecting them."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .errors import BadHeader


class Row(NamedTuple):
    line: int
    code: str
    title: str
    quantity: int


class Column:
    def __init__(self, name: str, pattern: str, convert: Callable[[str], object] = str) -> None:
        self.name = name
        self._pattern = re.compile(pattern)
        self._convert = convert

    def read(self, cell: str) -> Any:
        if not self._pattern.fullmatch(cell):
            raise ValueError(self.name)
        return self._convert(cell)


COLUMNS = [
    Column("code", r"[A-Za-z0-9-]+"),
    Column("title", r".+"),
    Column("quantity", r"-?[0-9]{1,6}", int),
]


class Reader:
    """Gives the usable rows, and notes the others in `rejects` as it passes them."""

    def __init__(self, text: str) -> None:
        header, *self._lines = text.removeprefix("\ufeff").split("\n")
        names = [name.lower() for name in _cells(header)]
        for column in COLUMNS:
            if names.count(column.name) != 1:
                raise BadHeader(f"there must be one column named {column.name}")
        self._width = len(names)
        self._places = [(column, names.index(column.name)) for column in COLUMNS]
        self.rejects: list[tuple[int, str]] = []

    def __iter__(self) -> Iterator[Row]:
        for number, line in enumerate(self._lines, 2):
            cells = _cells(line)
            if not any(cells):
                continue
            try:
                values = self._values(cells)
            except ValueError as error:
                self.rejects.append((number, str(error)))
            else:
                yield Row(number, *values)

    def _values(self, cells: list[str]) -> list[Any]:
        if len(cells) != self._width:
            raise ValueError("cells")
        return [column.read(cells[place]) for column, place in self._places]


def _cells(line: str) -> list[str]:
    """Most lines have no quotes, or one pair around a whole cell, and need no parser."""
    before, *rest = line.split('"')
    if not rest:
        cells = before.split(",")
    elif len(rest) == 2 and before.endswith(",") and rest[1].startswith(","):
        cells = [*before[:-1].split(","), rest[0], *rest[1][1:].split(",")]
    else:
        cells = next(csv.reader([line]))
    return [" ".join(cell.split()) for cell in cells]
