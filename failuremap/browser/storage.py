"""The browser's storage. A file in it hides the site's file of the same name.

Each question about a file is a slow round trip to the page, so the page sums them up in one file
that exists only when it is read. page/storage/drive.js makes it.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

SUMMARY = ".overlay.json"

_FORGET = """FS => {
    for (const first of [...FS.nameTable]) {
        for (let node = first; node; node = node.name_next) {
            if (node.mount.type.API && node !== node.mount.root) FS.hashRemoveNode(node);
        }
    }
}"""


@dataclass(frozen=True)
class Storage:
    """`served` has the stamp of each notebook of the site. `changes` rises with every write."""

    served: dict[str, dict[str, str]]
    stored: frozenset[str]
    changes: int


def read_storage(folder: Path) -> Storage | None:
    """None anywhere but at the top of a site that `failuremap site` built.

    The page saves the learner's open files before it answers.
    """
    try:
        summary = json.loads((folder / SUMMARY).read_bytes())
    except FileNotFoundError:
        return None
    return Storage(summary["served"], frozenset(summary["stored"]), summary["changes"])


def forget_known_files() -> None:
    """Pyodide remembers each file that it has seen, though the page may since have removed it."""
    _forgetter()()


@cache
def _forgetter() -> Any:
    from importlib import import_module

    forget = import_module("pyodide.code").run_js(_FORGET)
    return forget.bind(None, import_module("pyodide_js").FS)
