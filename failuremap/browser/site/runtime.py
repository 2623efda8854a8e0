"""The site's Python: Pyodide, its packages, and the lock file that lists them."""

import gzip
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from failuremap.browser.site.archives import zipped
from failuremap.browser.site.bytecode import STDLIB, add_bytecode
from failuremap.browser.site.packages import OURS, Package
from failuremap.browser.site.pins import PYODIDE, npm_files

LOCK = "pyodide-lock.json"
_WASM = "pyodide.asm.wasm"
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", _WASM, STDLIB)


def unpack_pyodide(folder: Path) -> None:
    """Write the runtime as its makers published it."""
    folder.mkdir(parents=True, exist_ok=True)
    files = npm_files(PYODIDE)
    for name in (*_FILES, LOCK):
        (folder / name).write_bytes(files[name])


def write_runtime(folder: Path, packages: Sequence[Package]) -> None:
    """An ordinary Pyodide folder, which Node can load. Importing failuremap loads what it needs."""
    unpack_pyodide(folder)
    packages = add_bytecode(folder, packages)
    lock = json.loads((folder / LOCK).read_bytes())
    lock["packages"] = {package.name: _write_package(folder, package) for package in packages}
    needed = [package.name for package in packages if package.at_start]
    lock["packages"][OURS]["depends"] = [name for name in needed if name != OURS]
    lock["packages"]["pytest"]["depends"] = ["iniconfig", "packaging", "pluggy", "pygments"]
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def fit_for_any_host(folder: Path) -> None:
    """Hosts may not know `.mjs` or compress `.wasm`, and browsers may keep an older edition's file.

    So each file gets a plain type and a name of its own, which `kernel.js` finds in the lock file.
    """
    lock = json.loads((folder / LOCK).read_bytes())
    lock["files"] = {}
    for name in _FILES:
        data = (folder / name).read_bytes()
        (folder / name).unlink()
        if name == _WASM:
            data = gzip.compress(data, compresslevel=6, mtime=0)
        suffix = {_WASM: ".bin", STDLIB: ".zip"}.get(name, ".js")
        lock["files"][name] = _write(folder, Path(name).stem, suffix, data)
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _write_package(folder: Path, package: Package) -> dict[str, Any]:
    data = zipped(package.files)
    return {
        "name": package.name,
        "version": package.version,
        "file_name": _write(folder, package.name, ".zip", data),
        "sha256": hashlib.sha256(data).hexdigest(),
        "imports": package.imports,
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }


def _write(folder: Path, stem: str, suffix: str, data: bytes) -> str:
    name = f"{stem}-{hashlib.sha256(data).hexdigest()[:12]}{suffix}"
    (folder / name).write_bytes(data)
    return name
