"""A table of text, as spreadsheets save one."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from failuremap.errors import InputError

_LARGEST = 20_000_000
_SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    """`rows` has no empty ones, and `lines` says where each begins in the file."""

    rows: list[list[str]]
    lines: list[int]
    separator: str
    encoding: str
    has_mark: bool


def read_sheet(path: Path) -> Sheet:
    from charset_normalizer import from_bytes  # Slow to load, and seldom needed.

    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{path} is a spreadsheet's own kind of file. Save it as CSV UTF-8.")
    if len(data) > _LARGEST:
        raise InputError(f"{path} is over {_LARGEST:,} bytes, which is too large for a roster.")
    if (decoded := from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()) is None:
        raise InputError(f"{path} is not text that can be read. Save it as CSV UTF-8.")
    text, separators = str(decoded), _SEPARATORS
    if text[:4] == "sep=":  # Excel's own way to name the separator.
        text, separators = text[5:], text[4:5]
    separator = max(separators, key=lambda one: _evenness(text, one))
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
    return Sheet(rows, lines, separator, decoded.encoding, decoded.bom)


def as_csv(rows: list[list[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _evenness(text: str, separator: str) -> tuple[int, int]:
    """How many rows it cuts into equally many cells. Names hold commas, so those lose ties."""
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
    except csv.Error:
        return 0, 0
    count = max(widths.values(), default=0)
    return count, (separator != ",") if count else 0
