"""A table of text, as spreadsheets save one."""

import csv
import io
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from failuremap.core.errors import InputError

WESTERN = "cp1252"

_LARGEST = 20_000_000
_SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    """`rows` has no empty ones, and `lines` says where each begins in the file."""

    rows: list[list[str]]
    lines: list[int]
    separator: str
    encoding: str


def read_sheet(path: Path) -> Sheet:
    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if data.startswith(_WORKBOOKS):
        raise InputError(f"{path} is a spreadsheet's own kind of file. Save it as CSV UTF-8.")
    if len(data) > _LARGEST:
        raise InputError(f"{path} is over {_LARGEST:,} bytes, which is too large for a roster.")
    # A guess between code pages garbles short lists, so Excel's usual one is the only one tried.
    for encoding in (json.detect_encoding(data), WESTERN):
        with suppress(UnicodeError):
            text, separators = data.decode(encoding), _SEPARATORS
            break
    else:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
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
    return Sheet(rows, lines, separator, encoding)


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
