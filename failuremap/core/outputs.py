"""The rule for every file that a command is told to write: what failuremap did not write, or what
was edited since, is kept.

A hidden file in the same folder has a digest of each output. Without it, nothing is replaced.
"""

import hashlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import write_bytes_whole

LEDGER = ".failuremap-outputs"


def check_outputs(paths: Iterable[Path]) -> None:
    """Raises InputError unless each may be replaced. Call it before any long work."""
    for path in paths:
        with _reporting(path):
            if path.is_file() and path.stat().st_size and not _is_recorded(_real(path)):
                raise InputError(
                    f"{path} was kept, since failuremap did not write it or it has been edited. "
                    "Move it away, or write somewhere else."
                )


def write_output(path: Path, content: str | bytes) -> None:
    """The file's links, owner and permissions stay as they are."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    check_outputs([path])
    with _reporting(path):
        if path.exists() and not _can_be_swapped(path):
            path.write_bytes(data)
        else:
            write_bytes_whole(_real(path), data)
    record_output(path)


def record_output(path: Path) -> None:
    """For a file that was written in another way, after `check_outputs`."""
    with suppress(OSError):  # Then the file is kept next time, which loses nothing.
        if path.is_file() and not _is_recorded(real := _real(path)):
            with real.with_name(LEDGER).open("ab") as ledger:
                ledger.write(_digest(real) + b"\n")


def remove_output(path: Path) -> None:
    check_outputs([path])
    with _reporting(path):
        path.unlink(missing_ok=True)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _digest(path: Path) -> bytes:
    """It covers the name, so a copy that someone made is theirs."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(os.fsencode(path.name) + b"\0"))
    return digest.hexdigest().encode()


def _is_recorded(path: Path) -> bool:
    ledger = path.with_name(LEDGER)
    return ledger.is_file() and _digest(path) in ledger.read_bytes()


def _can_be_swapped(path: Path) -> bool:
    """A new file would break hard links, change an owner, or get round a write protection."""
    status = path.stat()
    is_plain = stat.S_ISREG(status.st_mode) and status.st_nlink == 1
    if sys.platform != "win32":
        is_plain &= (status.st_uid, status.st_gid) == (os.geteuid(), os.getegid())
    return is_plain and os.access(path, os.W_OK)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = " If a program has it open, close it." * isinstance(error, PermissionError)
        raise InputError(f"{path} was not written: {error.strerror}.{advice}") from None
