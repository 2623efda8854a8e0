"""Temporary folders. Each is named after its process, so a later one can clear up after a kill."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from failuremap.core.text import digest


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """One `inside` a folder is hidden. Use that for what will be renamed into place."""
    # A process's number means nothing on another machine that shares the disk.
    prefix = f"{'.' * bool(inside)}failuremap-{digest(platform.node())[:4]}-"
    parent = (inside or Path(gettempdir())).resolve()
    _remove_abandoned(parent, prefix)
    with TemporaryDirectory("", f"{prefix}{os.getpid()}-", parent, True) as folder:
        yield Path(folder)


@cache
def _remove_abandoned(parent: Path, prefix: str) -> None:
    from psutil import pid_exists

    for folder in parent.glob(f"{prefix}*"):
        owner = folder.name.removeprefix(prefix).partition("-")[0]
        if owner.isdecimal() and not pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)
