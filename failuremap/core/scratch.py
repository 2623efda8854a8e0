"""Temporary folders. Each is named after its process, so a later one can clear up after a kill."""

import os
import platform
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import gettempdir, mkdtemp

from failuremap.core.text import digest


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """One `inside` a folder is hidden. Use that for what will be renamed into place."""
    # A process's number means nothing on another machine that shares the disk.
    prefix = f"{'.' * bool(inside)}failuremap-{digest(platform.node())[:4]}-"
    parent = (inside or Path(gettempdir())).resolve()
    _remove_abandoned(parent, prefix)
    owner = os.getpid()
    folder = mkdtemp("", f"{prefix}{owner}-", parent)
    try:
        yield Path(folder)
    finally:
        if os.getpid() == owner:  # A forked copy of this process gets here when it lets go.
            shutil.rmtree(folder, onerror=_remove_read_only)


@cache
def _remove_abandoned(parent: Path, prefix: str) -> None:
    from psutil import pid_exists

    for folder in parent.glob(f"{prefix}*"):
        owner = folder.name.removeprefix(prefix).partition("-")[0]
        if owner.isdecimal() and not pid_exists(int(owner)):
            shutil.rmtree(folder, onerror=_remove_read_only)


def _remove_read_only(_remove: object, path: str, _error: object) -> None:
    """Windows refuses to delete such a file, and git makes many."""
    if os.name == "nt" and not os.path.islink(path):
        with suppress(OSError):
            os.chmod(path, stat.S_IWRITE)
            os.remove(path)
