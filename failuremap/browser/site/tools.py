"""The programs that a build runs, and the folder where it keeps what they gave."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.shell import python_command
from failuremap.course.wheels import cache_folder

# As in the extra `site`. Installing that by name would ask an index for failuremap itself.
JUPYTERLITE = "jupyterlite-core==0.8.8"

_LAST_LINES = 6


def cache() -> Path:
    return cache_folder().with_name("site").absolute()


def check_tools() -> None:
    """Name what is missing before any time is spent."""
    if find_spec("jupyterlite_core") is None:
        raise InputError(
            "Building a site needs failuremap's extra `site`. To add it, run: "
            f"{python_command('-m', 'pip', 'install', JUPYTERLITE)}"
        )
    node_program("node")


def node_program(name: str) -> str:
    """The full path, since on Windows npm is a script that a bare name does not find."""
    if path := shutil.which(name):
        return path
    raise InputError(
        f"Building a site needs Node.js 18 or newer with npm, and {name} was not found. Pyodide, "
        "the Python that runs in browsers, is published through npm. Install Node.js and run this "
        "again. Learners do not need it."
    )


def run(command: Sequence[str | Path], folder: Path, failure: str) -> None:
    """Run a program quietly. If it fails, the error is `failure` and its last words."""
    ended = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if ended.returncode:
        said = [line.strip() for line in (ended.stderr or ended.stdout).splitlines()]
        last_words = "".join(f"\n  {line[:300]}" for line in [*filter(None, said)][-_LAST_LINES:])
        raise InputError(f"{failure}{' It said:' * bool(last_words)}{last_words}")
