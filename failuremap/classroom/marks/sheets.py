"""A table of text, as spreadsheets save one."""

import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import guess_encoding, unicode_encoding

BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"  # Without this mark, Excel does not read UTF-8.

_LARGEST, _SAMPLE = 20_000_000, 20_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    """`rows` has no empty ones, and `lines` says where each begins. `header` is -1 for none."""

    path: Path
    rows: list[list[str]]
    lines: list[int]
    separator: str
    encoding: str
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
    from clevercsv import Detector  # Only a run with a roster waits for it.

    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{path} is a spreadsheet's own kind of file. Save it as CSV UTF-8.")
    if len(data) > _LARGEST:
        raise InputError(f"{path} is over {_LARGEST:,} bytes, which is too large for a roster.")
    try:
        text = data.decode(encoding := unicode_encoding(data))
    except UnicodeError:
        if not (encoding := guess_encoding(data) or ""):
            raise InputError(f"{path} is not text. Save it as CSV UTF-8.") from None
        text = data.decode(encoding)
    if text.startswith("sep="):  # Excel's own way to name the separator.
        text, separator = text[5:], text[4:5]
    else:
        dialect = Detector().detect(text[:_SAMPLE].replace("\0", ""), delimiters=list(",;\t|"))
        separator = dialect and dialect.delimiter
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator or ",", strict=True)
    rows, lines, line = [], [], 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: is not valid CSV ({error}).") from None
    return Sheet(path, rows, lines, separator or ",", encoding)


def as_csv(rows: list[list[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_number(text: str) -> float | None:
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+(?=[.,]))(?:[.,](\d{1,2}|0+))?", text)
    return float(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None
