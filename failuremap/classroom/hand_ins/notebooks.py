"""What a saved notebook says: its lesson and its cells. Outputs are never looked at."""

import json
from dataclasses import dataclass, replace
from typing import Any

from failuremap.core.files import with_unix_newlines
from failuremap.core.text import digest
from failuremap.core.zips import Unreadable
from failuremap.migrate import is_given_cell
from failuremap.model.repair_cell import is_tagged
from failuremap.workbook.stamp import FORMAT, cells_digest


@dataclass(frozen=True)
class Cell:
    """Cells count from 1. `lesson` is the one that its own metadata names.

    One that is `as_given` is known never to have been edited.
    """

    number: int
    text: str
    is_code: bool = True
    tagged: bool = False
    lesson: str = ""
    id: str = ""
    as_given: bool = False


@dataclass(frozen=True)
class Notebook:
    """`lesson` is the one that its metadata names."""

    lesson: str
    cells: tuple[Cell, ...]


def read_notebook(data: bytes) -> Notebook:
    """nbformat is stricter than this needs to be: a copied cell's id must not cost a result."""
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        raise Unreadable(f"is damaged: it is not valid JSON at line {error.lineno}.") from None
    except UnicodeError:
        raise Unreadable("is damaged: it is not UTF-8 text.") from None
    except (ValueError, RecursionError):
        raise Unreadable("is damaged: its JSON cannot be read.") from None
    written = _field(content, "cells")
    if not isinstance(written, list):
        raise Unreadable("is damaged: it has no list of cells.")
    stamp = _field(content, "metadata", "failuremap")
    version = _field(stamp, "format")
    if isinstance(version, int) and version > FORMAT:
        raise Unreadable("was made by a newer failuremap. Upgrade this one.")
    cells = tuple(_cell(number, cell) for number, cell in enumerate(written, 1))
    given = [cell for cell in cells if is_given_cell(cell.id)]
    sources = [{"cell_type": "code" if c.is_code else "markdown", "source": c.text} for c in given]
    if cells_digest(sources) == _field(stamp, "cells"):
        cells = tuple(replace(cell, as_given=cell in given) for cell in cells)
    return Notebook(_text(_field(stamp, "lesson")), cells)


def _cell(number: int, cell: Any) -> Cell:
    source, is_code = _field(cell, "source"), _field(cell, "cell_type") == "code"
    parts = source if isinstance(source, list) else [source]
    if not all(isinstance(part, str) for part in parts):
        if is_code:
            raise Unreadable(f"is damaged: cell {number} holds no text.")
        parts = []
    text = with_unix_newlines("".join(parts))
    tags = _field(cell, "metadata", "tags")
    lesson = _text(_field(cell, "metadata", "failuremap", "lesson"))
    # Colab keeps a cell's id in its metadata.
    name = _text(_field(cell, "id")) or _text(_field(cell, "metadata", "id"))
    tagged = is_tagged(tags if isinstance(tags, list) else (), name)
    as_given = _field(cell, "metadata", "failuremap", "given") == digest(text)
    return Cell(number, text, is_code, tagged, lesson, name, as_given)


def _field(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    return value.strip()[:100] if isinstance(value, str) else ""
