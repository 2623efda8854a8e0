"""Bytecode for a site. Without it, each kernel spends most of its start on compiling."""

import hashlib
import re
import shutil
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from failuremap.browser.site import tools
from failuremap.browser.site.archives import Files, unzipped, zipped
from failuremap.browser.site.packages import OURS, Package
from failuremap.browser.site.pins import PYODIDE
from failuremap.core.files import write_bytes_whole
from failuremap.core.scratch import scratch_folder

STDLIB = "python_stdlib.zip"

_JOB = Path(__file__).with_name("bytecode_job.py")
_CACHED = re.compile(r"packages/(.*)__pycache__/([^/]+)\.cpython-\d+\.pyc")
_TOO_LARGE = ("numpy", "jedi", "tzdata")


def add_bytecode(pyodide: Path, packages: Sequence[Package]) -> list[Package]:
    """Add it to the standard library in Pyodide's folder, and return the packages with theirs."""
    theirs = _of_libraries(pyodide, [p for p in packages if p.name not in _TOO_LARGE])
    stdlib = {n.removeprefix("stdlib/"): d for n, d in theirs.items() if n.startswith("stdlib/")}
    (pyodide / STDLIB).write_bytes(zipped(unzipped(pyodide / STDLIB) | stdlib))
    ours = _run(pyodide, "compile_failuremap", [p for p in packages if p.name == OURS])
    by_source = {
        f"{found[1]}{found[2]}.py": (name.removeprefix("packages/"), data)
        for name, data in (theirs | unzipped(ours)).items()
        if (found := _CACHED.fullmatch(name))
    }
    return [
        replace(p, files=p.files | dict(by_source[name] for name in p.files if name in by_source))
        for p in packages
    ]


def _of_libraries(pyodide: Path, packages: Sequence[Package]) -> Files:
    """This takes long, and the pins decide the result, so it is cached."""
    versions = [PYODIDE.sha256, *(f"{package.name} {package.version}" for package in packages)]
    key = hashlib.sha256(" ".join(versions).encode() + _JOB.read_bytes())
    cached = tools.cache() / f"bytecode-{key.hexdigest()[:16]}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        return unzipped(cached)
    write_bytes_whole(cached, _run(pyodide, "compile_what_a_lesson_imports", packages))
    return unzipped(cached)


def _run(pyodide: Path, job: str, packages: Sequence[Package]) -> bytes:
    sources = {name: data for package in packages for name, data in package.files.items()}
    with scratch_folder() as scratch:
        folder = shutil.copytree(pyodide, scratch / "job")
        (folder / "sources.zip").write_bytes(zipped(sources, compress=False))
        (folder / "job.py").write_bytes(_JOB.read_bytes() + f"\n{job}()\n".encode())
        shutil.copyfile(_JOB.with_suffix(".js"), folder / "run.mjs")
        failure = "Node.js could not run Pyodide. Check that it is version 18 or newer."
        tools.run([tools.node_program("node"), "run.mjs"], folder, failure)
        return (folder / "bytecode.zip").read_bytes()
