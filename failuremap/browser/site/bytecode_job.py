"""Runs in Pyodide while a site is built, since bytecode suits one version of Python only."""

import importlib
import marshal
import os
import pkgutil
import site
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path

SITE_PACKAGES = Path(site.getsitepackages()[0])
STDLIB = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))

_UNCHECKED_HASH = (1).to_bytes(4, "little")
_LATER = (
    "pygments.lexers.python",
    "IPython.core.completer",
    "stack_data",
    "pdb",
    "pytest",
    "cProfile",
)


def compile_failuremap() -> None:
    """Lessons are left out: their code is read as text."""
    root = SITE_PACKAGES / "failuremap"
    _write(path for path in root.rglob("*.py") if not path.is_relative_to(root / "content"))


def compile_what_a_lesson_imports() -> None:
    """Bytecode for all the rest would only lengthen the download."""
    os.chdir(tempfile.mkdtemp())
    importlib.import_module("piplite")
    shell = importlib.import_module("pyodide_kernel").ipython_shell
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    views = importlib.import_module("failuremap.views")
    ours = [module.name for module in pkgutil.walk_packages(views.__path__, "failuremap.views.")]
    for name in (*ours, "failuremap.browser.start_page", *_LATER):
        importlib.import_module(name)
    shell.run_cell("import failuremap.course.index as c; c.course()[0].id;").raise_error()
    origins = (getattr(getattr(m, "__spec__", None), "origin", "") for m in [*sys.modules.values()])
    paths = {Path(origin) for origin in origins if str(origin).endswith(".py")}
    _write(path for path in paths if not path.is_relative_to(SITE_PACKAGES / "failuremap"))


def _write(sources: Iterable[Path]) -> None:
    with zipfile.ZipFile(STDLIB) as stdlib, zipfile.ZipFile("/tmp/bytecode.zip", "w") as result:
        for path in sources:
            if path.is_relative_to(STDLIB):  # In a zip, Python looks for it beside the source.
                inside = path.relative_to(STDLIB).as_posix()
                name, source = f"stdlib/{inside}c", stdlib.read(inside)
            else:
                cached = Path(cache_from_source(str(path))).relative_to(SITE_PACKAGES)
                name, source = f"packages/{cached}", path.read_bytes()
            code = marshal.dumps(compile(source, str(path), "exec", dont_inherit=True))
            result.writestr(name, MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + code)
