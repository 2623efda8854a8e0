"""The digests that a notebook carries of itself. Reading them needs nothing of Jupyter."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from failuremap.core.text import digest

FORMAT = 1

# Metadata that Jupyter and other editors write unasked, as a notebook is opened, run or folded.
INCIDENTAL = frozenset({
    "failuremap", "kernelspec", "language_info", "widgets", "vscode", "orig_nbformat",
    "trusted", "execution", "ExecuteTime", "collapsed", "scrolled", "jupyter",
    "jp-MarkdownHeadingCollapsed", "toc-hr-collapsed", "heading_collapsed", "hidden",
})  # fmt: skip
DEFAULTS: dict[str, Any] = {"tags": [], "editable": True, "slideshow": {"slide_type": ""}}


@dataclass(frozen=True)
class Copy:
    """What a saved notebook says of its own origin. Copies that differ in outputs are equal."""

    lesson: str | None
    edition: str
    cells: str
    cells_edited: bool
    marks: frozenset[str]


def copy_at(path: Path) -> Copy | None:
    try:
        return copy_in(path.read_bytes())
    except OSError:
        return None


def copy_in(data: bytes) -> Copy | None:
    try:
        notebook: Any = json.loads(data)
        stamp = notebook["metadata"]["failuremap"]
        if stamp["format"] != FORMAT:
            return None
        cells, marks = cells_digest(notebook["cells"]), marks_in(notebook)
        return Copy(stamp.get("lesson"), stamp["edition"], cells, cells != stamp["cells"], marks)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def marks_in(notebook: Any) -> frozenset[str]:
    """Tags and other metadata that someone chose. They are work too, and no digest covers them."""
    return frozenset(
        json.dumps([part.get("id"), key, value], sort_keys=True)
        for part in (notebook, *notebook["cells"])
        for key, value in part.get("metadata", {}).items()
        if key not in INCIDENTAL and (key, value) not in DEFAULTS.items()
    )


def cells_digest(cells: Sequence[Any]) -> str:
    """Changes when a cell is edited, but not when it is run or an empty one is added."""
    written = [
        (cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or None)
        for cell in cells
    ]
    return digest(json.dumps([cell for cell in written if cell[1].strip()]))
