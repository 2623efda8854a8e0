"""The built notebooks, whose outputs a new workbook starts with.

In a checkout anyone may open and save them, so each has a seal that any change breaks.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from failuremap.notebook.execute import as_file

SEAL = "as_built"

# A wheel carries the built notebooks inside the package; a checkout has them beside it.
FOLDERS = (Path(__file__).with_name("built"), Path(__file__).resolve().parents[2] / "notebooks")


def sealed(notebook: NotebookNode) -> str:
    """The text of a notebook that has just been built."""
    stamp = notebook.metadata.failuremap
    stamp[SEAL] = _digest(json.loads(as_file(notebook)))
    return as_file(notebook)


def built_copy(name: str, edition: str) -> str | None:
    for folder in FOLDERS:
        try:
            text = (folder / name).read_text(encoding="utf-8")
            notebook = json.loads(text)
            stamp = notebook["metadata"]["failuremap"]
            if stamp["edition"] == edition and stamp.pop(SEAL) == _digest(notebook):
                return text
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            continue
    return None


def _digest(notebook: Any) -> str:
    return hashlib.sha256(json.dumps(notebook, sort_keys=True).encode("ascii")).hexdigest()[:16]
