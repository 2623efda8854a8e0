"""What a saved notebook says: its lesson and its code. Outputs are never looked at."""

import json
from dataclasses import dataclass
from typing import Any

from failuremap.lesson.cells import REPAIR_TAG, code_in, defines_solve

# Not taken from workbook.compose: importing nbformat would take as long as grading a class.
NEWEST_FORMAT = 1


class UnusableNotebook(Exception):
    """The message completes a sentence that begins with the file's name."""


@dataclass(frozen=True)
class SavedCell:
    """A code cell that is tagged as a repair, or defines `solve`. Cells count from 1."""

    number: int
    code: str
    tagged: bool
    lesson: str


@dataclass(frozen=True)
class Notebook:
    lesson: str
    cells: tuple[SavedCell, ...]


def read_notebook(data: bytes) -> Notebook | None:
    """None for the start page and for scratch notebooks.

    nbformat is stricter than this needs to be: a copied cell's id must not cost a result.
    """
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        raise UnusableNotebook(
            f"is damaged: it is not valid JSON at line {error.lineno}."
        ) from None
    except UnicodeError:
        raise UnusableNotebook("is damaged: it is not UTF-8 text.") from None
    except (ValueError, RecursionError):
        raise UnusableNotebook("is damaged: its JSON cannot be read.") from None
    written = _field(content, "cells")
    if not isinstance(written, list):
        raise UnusableNotebook("is damaged: it has no list of cells.")
    stamp = _field(content, "metadata", "failuremap")
    version = _field(stamp, "format")
    if isinstance(version, int) and version > NEWEST_FORMAT:
        raise UnusableNotebook("was made by a newer failuremap. Upgrade this one.")
    cells = tuple(filter(None, (_cell(number, cell) for number, cell in enumerate(written, 1))))
    # Some editors drop a notebook's metadata and keep that of its cells.
    lesson = _text(_field(stamp, "lesson")) or next((c.lesson for c in cells if c.lesson), "")
    if cells and not lesson:
        raise UnusableNotebook("holds a repair, but its metadata names no lesson.")
    return Notebook(lesson, cells) if lesson else None


def _cell(number: int, cell: Any) -> SavedCell | None:
    if _field(cell, "cell_type") != "code":
        return None
    source = _field(cell, "source")
    parts = source if isinstance(source, list) else [source]
    if not all(isinstance(part, str) for part in parts):
        raise UnusableNotebook(f"is damaged: cell {number} holds no text.")
    code = "".join(parts).replace("\r\n", "\n").replace("\r", "\n")
    tags = _field(cell, "metadata", "tags")
    tagged = isinstance(tags, list) and REPAIR_TAG in tags
    if not (tagged or defines_solve(code)):
        return None
    lesson = _text(_field(cell, "metadata", "failuremap", "lesson"))
    return SavedCell(number, code_in(code), tagged, lesson)


def _field(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    return value.strip()[:100] if isinstance(value, str) else ""
