"""The digests that a notebook carries of itself. Reading them needs nothing of Jupyter."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

FORMAT = 1


def cells_digest(cells: Sequence[Any]) -> str:
    """Changes when a cell is edited, but not when it is run or an empty one is added."""
    written = [
        (cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or None)
        for cell in cells
    ]
    return digest(json.dumps([cell for cell in written if cell[1].strip()]))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
