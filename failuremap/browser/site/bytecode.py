"""Bytecode for a site. Without it, each kernel spends most of its start on compiling."""

import hashlib
import re
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from failuremap.browser.site import tools
from failuremap.browser.site.archives import Files, unzipped, zipped
from failuremap.browser.site.packages import OURS, Package
from failuremap.browser.site.pins import PYODIDE
from failuremap.browser.site.pyodide import STDLIB, unpack_pyodide
from failuremap.core.files import copy_whole

_COMPILER = Path(__file__).with_name("compiler")
_CACHED = re.compile(r"packages/(.*)__pycache__/([^/]+)\.cpython-\d+\.pyc")
_TOO_LARGE = ("numpy", "jedi", "tzdata")


def with_bytecode(packages: Sequence[Package]) -> tuple[list[Package], Files]:
    """The packages, and the bytecode to add to the standard library."""
    with tempfile.TemporaryDirectory(prefix="failuremap-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        unpack_pyodide(folder)
        theirs = _of_libraries(folder, [p for p in packages if p.name not in _TOO_LARGE])
        stdlib = {
            n.removeprefix("stdlib/"): d for n, d in theirs.items() if n.startswith("stdlib/")
        }
        (folder / STDLIB).write_bytes(zipped(unzipped(folder / STDLIB) | stdlib, compress=False))
        ours = _run(folder, "compile_failuremap", [p for p in packages if p.name == OURS])
        by_source = {
            f"{found[1]}{found[2]}.py": (name.removeprefix("packages/"), data)
            for name, data in (theirs | unzipped(ours)).items()
            if (found := _CACHED.fullmatch(name))
        }
    return [
        replace(p, files=p.files | dict(by_source[name] for name in p.files if name in by_source))
        for p in packages
    ], stdlib


def _of_libraries(folder: Path, packages: Sequence[Package]) -> Files:
    """This takes long, and the pins decide the result, so it is kept."""
    versions = [PYODIDE.sha256, *(f"{package.name} {package.version}" for package in packages)]
    key = hashlib.sha256(" ".join(versions).encode() + (_COMPILER / "jobs.py").read_bytes())
    kept = tools.cache() / f"bytecode-{key.hexdigest()[:16]}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        return unzipped(kept)
    copy_whole(_run(folder, "compile_what_a_lesson_imports", packages), kept)
    return unzipped(kept)


def _run(folder: Path, job: str, packages: Sequence[Package]) -> Path:
    sources = {name: data for package in packages for name, data in package.files.items()}
    (folder / "sources.zip").write_bytes(zipped(sources, compress=False))
    (folder / "job.py").write_bytes((_COMPILER / "jobs.py").read_bytes() + f"\n{job}()\n".encode())
    shutil.copyfile(_COMPILER / "run.js", folder / "run.mjs")
    failure = "Node.js could not run Pyodide. Check that it is version 18 or newer."
    tools.run([tools.node_program("node"), "run.mjs"], folder, failure)
    return folder / "bytecode.zip"
