"""Pyodide's runtime: fetched by npm, checked against its hash, and cached."""

import hashlib
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from failuremap.browser.site import tools
from failuremap.browser.site.pins import PYODIDE
from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole

LOCK = "pyodide-lock.json"
STDLIB = "python_stdlib.zip"
WASM = "pyodide.asm.wasm"
SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")


def unpack_pyodide(folder: Path) -> None:
    """Write the runtime as its makers published it, which Node can load too."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(_archive()) as archive:
        for name in (*SCRIPTS, WASM, STDLIB, LOCK):
            member = archive.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())


def _archive() -> Path:
    kept = tools.cache() / f"pyodide-{PYODIDE.version}.tgz"
    with suppress(OSError):
        if _is_pinned(kept):
            return kept
    with tempfile.TemporaryDirectory(prefix="failuremap-", ignore_cleanup_errors=True) as scratch:
        tools.run(
            [tools.node_program("npm"), "pack", "--ignore-scripts", f"pyodide@{PYODIDE.version}"],
            Path(scratch),
            f"npm could not fetch {PYODIDE}. Check your network and npm's registry or proxy, then "
            "try again.",
        )
        fetched = Path(scratch, kept.name)
        if not (fetched.exists() and _is_pinned(fetched)):
            raise InputError(
                f"What npm gave as {PYODIDE} is not the pinned file, so it was thrown away. Try "
                "again, and if it stays so, check which registry npm uses."
            )
        copy_whole(fetched, kept)
    return kept


def _is_pinned(path: Path) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == PYODIDE.sha256
