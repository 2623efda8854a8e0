"""Turns the lines of a file into rows, or into reasons for rejecting them."""

import csv
import re
from collections.abc import Callable, Iterator

from .errors import BadHeader

# Its line number, code, title and quantity.
Row = tuple[object, ...]


class Column:
    def __init__(self, name: str, pattern: str, convert: Callable[[str], object] = str) -> None:
        self.name = name
        self._pattern = re.compile(pattern)
        self._convert = convert

    def read(self, cell: str) -> object:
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
        self._names = [name.lower() for name in _cells(header)]
        for column in COLUMNS:
            if self._names.count(column.name) != 1:
                raise BadHeader(f"there must be one column named {column.name}")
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
                yield (number, *values)

    def _values(self, cells: list[str]) -> list[object]:
        if len(cells) != len(self._names):
            raise ValueError("cells")
        named = dict(zip(self._names, cells, strict=True))
        return [column.read(named[column.name]) for column in COLUMNS]


def _cells(line: str) -> list[str]:
    return [" ".join(cell.split()) for cell in next(csv.reader([line]), [])]
