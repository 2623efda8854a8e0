"""A table, as spreadsheets save one: as text, or as an .xlsx workbook."""

import csv
import io
import re
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.files import guess_encoding, unicode_encoding
from failuremap.core.zips import members_of

BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"  # Without this mark, Excel does not read UTF-8.

_LARGEST, _SAMPLE = 20_000_000, 20_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# New values, by row and column.
Cells = dict[tuple[int, int], str | float]


@dataclass(frozen=True)
class Sheet:
    """`rows` has no empty ones, and `lines` says where each begins. `header` is -1 for none."""

    path: Path
    rows: list[list[str]]
    lines: list[int]
    separator: str = ","
    encoding: str = "utf-8"
    xlsx: bytes = b""
    tab: str = ""
    header: int = -1

    @cached_property
    def headings(self) -> list[str]:
        return [cell.strip() for cell in self.rows[self.header]] if self.header >= 0 else []

    @cached_property
    def titles(self) -> list[str]:
        """The headings, spelt for comparing."""
        return [" ".join(cell.replace("_", " ").casefold().split()) for cell in self.headings]

    @property
    def body(self) -> range:
        return range(self.header + 1, len(self.rows))

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows[max(self.header, 0) :]), default=0)

    def heading(self, column: int) -> str:
        return "".join(self.headings[column : column + 1]) or f"column {column + 1}"

    def filled(self, column: int) -> list[str]:
        return [text for row in self.body if (text := self.cell(row, column))]

    def is_varied(self, column: int) -> bool:
        """Whether its values mostly differ, as those of names and ids do."""
        return 2 * len(set(cells := self.filled(column))) > len(cells)

    def holds_ids(self, column: int, sign: str = r"[\d@]") -> bool:
        cells = self.filled(column)
        return 2 * sum(bool(re.search(sign, cell)) for cell in cells) > len(cells)

    def columns(self, pattern: str) -> list[int]:
        return [column for column, title in enumerate(self.titles) if re.search(pattern, title)]

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return " ".join(cells[column].split()) if column < len(cells) else ""

    def record(self, row: int) -> dict[str, str]:
        return {title: self.cell(row, column) for column, title in enumerate(self.titles)}

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, line {self.lines[row]}: {problem}")


def read_sheet(path: Path) -> Sheet:
    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise InputError(f"{path} is over {_LARGEST:,} bytes, which is too large for a roster.")
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path} is an old or a locked workbook. Save it as .xlsx or CSV UTF-8.")
    return _read_workbook(path, data) if data.startswith(_ZIP) else _read_csv(path, data)


def _read_workbook(path: Path, data: bytes) -> Sheet:
    """The sheet that was open when it was saved."""
    try:
        if sum(member.size for member in members_of(data)) > _LARGEST:
            raise InputError(f"{path} unpacks to over {_LARGEST:,} bytes. Save it as CSV UTF-8.")
        (tab, values), (_, formulas) = _values(data, data_only=True), _values(data, data_only=False)
        table = [["" if value is None else str(value) for value in row] for row in values]
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do.
        raise InputError(f"{path} is no readable .xlsx. Save it as .xlsx or CSV UTF-8.") from None
    lines = [line for line, row in enumerate(table, 1) if "".join(row).strip()]
    # A formula that was never calculated has no value, but its column is taken.
    filled = (at for row in formulas for at, cell in enumerate(row, 1) if cell is not None)
    width = max(filled, default=0)
    rows = [(table[line - 1] + [""] * width)[:width] for line in lines]
    return Sheet(path, rows, lines, xlsx=data, tab=tab)


def _values(data: bytes, data_only: bool) -> tuple[str, list[tuple[object, ...]]]:
    sheet = _workbook(data, read_only=True, data_only=data_only).active
    sheet.reset_dimensions()  # Some programs state the size wrongly.
    return sheet.title, list(sheet.values)


def workbook_with(sheet: Sheet, cells: Cells) -> bytes:
    """Its other cells, sheets, formulas and styles stay."""
    workbook, saved = _workbook(sheet.xlsx), io.BytesIO()
    for (row, column), value in cells.items():
        try:
            workbook.active.cell(sheet.lines[row], column + 1).value = value
        except AttributeError:
            raise sheet.error(row, "the cell for the mark is merged with another.") from None
    workbook.save(saved)
    return saved.getvalue()


def _workbook(data: bytes, **options: bool) -> Any:
    from openpyxl import load_workbook  # Slow to load, like CleverCSV, and seldom needed.

    with warnings.catch_warnings(action="ignore"):
        return load_workbook(io.BytesIO(data), **options)


def _read_csv(path: Path, data: bytes) -> Sheet:
    from clevercsv import Detector

    try:
        text = data.decode(encoding := unicode_encoding(data))
    except UnicodeError:
        if not (encoding := guess_encoding(data) or ""):
            raise InputError(f"{path} is not text. Save it as CSV UTF-8.") from None
        text = data.decode(encoding)
    if text.startswith("sep="):  # Excel's own way to name the separator.
        text, separator = text[5:], text[4:5] or ","
    else:
        dialect = Detector().detect(text[:_SAMPLE].replace("\0", ""), delimiters=list(",;\t|"))
        separator = (dialect.delimiter if dialect else "") or ","
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows, lines, line = [], [], 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: is not valid CSV ({error}).") from None
    return Sheet(path, rows, lines, separator, encoding)


def as_csv(rows: list[list[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_number(text: str) -> float | None:
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+(?=[.,]))(?:[.,](\d{1,2}|0+))?", text)
    return float(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None
