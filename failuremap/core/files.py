"""Reading text as editors save it, and writing files whole or not at all."""

import codecs
import io
import os
import stat
import sys
import time
import tokenize
import uuid
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path, PurePath

from failuremap.core.backend import backend
from failuremap.core.errors import InputError

LARGEST_TEXT_FILE = 1_000_000

_OPEN_FILES_STAY_PUT = sys.platform == "win32"
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1.0)


def read_text(path: Path) -> str:
    """Read a small text file: UTF-8, UTF-16 with its mark, or Python with a coding line."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    return decode_text(data, path)


def decode_text(data: bytes, path: PurePath) -> str:
    if len(data) > LARGEST_TEXT_FILE:
        raise UnreadableText(f"{path}: is over {LARGEST_TEXT_FILE:,} bytes.")
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = data.decode("utf-16")
        elif path.suffix in (".md", ".toml"):
            text = data.decode("utf-8-sig")
        else:
            text = data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])
    except (UnicodeError, SyntaxError, LookupError):
        raise UnreadableText(f"{path}: is not UTF-8 text. Save it again as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


class UnreadableText(InputError):
    """The file is there, but what it holds is not usable text."""


def write_whole(path: Path, text: str) -> None:
    write_bytes_whole(path, text.encode("utf-8"))


def copy_whole(source: Path, target: Path) -> None:
    write_bytes_whole(target, source.read_bytes())


def locked(path: Path, seconds: float = -1) -> AbstractContextManager[object]:
    """Raises TimeoutError. Where there are no locks, none is taken."""
    if not backend().has_file_locks:
        return nullcontext()
    from filelock import FileLock

    return FileLock(path, timeout=seconds)


def write_output(path: Path, text: str) -> None:
    """Write a file that the user has named. Its links, owner and permissions stay as they are."""
    data, target = text.encode("utf-8"), Path(os.path.realpath(path))
    try:
        if path.exists() and not _is_ours_to_replace(path):
            path.write_bytes(data)
        else:
            write_bytes_whole(target, data)
    except OSError as error:
        advice = " If a program has it open, close it." * isinstance(error, PermissionError)
        raise InputError(f"{path} was not written: {error.strerror}.{advice}") from None


def _is_ours_to_replace(path: Path) -> bool:
    """Replacing would part hard links, change an owner, or get round a write protection."""
    status = path.stat()
    is_plain = stat.S_ISREG(status.st_mode) and status.st_nlink == 1
    if sys.platform != "win32":
        is_plain &= (status.st_uid, status.st_gid) == (os.geteuid(), os.getegid())
    return is_plain and os.access(path, os.W_OK)


def write_bytes_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # There may be no old file, or no modes on this disk.
                draft.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if sys.platform == "win32" and path.is_file() and not os.access(path, os.W_OK):
            path.chmod(stat.S_IWRITE)  # Elsewhere, a file's mode does not stop its replacement.
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """On Windows it waits a little for a reader to let go: a virus scanner, or another kernel."""
    for pause in _PAUSES if _OPEN_FILES_STAY_PUT else ():
        try:
            source.replace(target)
        except PermissionError:
            if target.is_dir():
                raise
            time.sleep(pause)
        else:
            return
    source.replace(target)
