"""A confined Python cannot save bytecode, so each helper would compile anew whatever has none."""

import compileall
import os
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import failuremap


def save_bytecode(needs: tuple[str, ...]) -> None:
    _compile_childs_side()
    for name in ("typing", *needs):
        _compile_by_importing(name)


@cache
def _compile_childs_side() -> None:
    for name in ("runner", "debugger/recording"):
        if os.access(folder := Path(failuremap.__file__).parent / name, os.W_OK):
            compileall.compile_dir(folder, quiet=2, optimize=0)


@cache
def _compile_by_importing(name: str) -> None:
    """Some installers, and some images of Python, leave compiling to the first import."""
    spec = find_spec(name)
    if not (spec and spec.origin and spec.cached) or os.path.exists(spec.cached):
        return
    if os.access(os.path.dirname(spec.origin), os.W_OK):
        subprocess.run([sys.executable, "-E", "-P", "-c", f"import {name}"], capture_output=True)
