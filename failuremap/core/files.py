"""Reading text as editors save it, and writing files whole or not at all."""

import io
import json
import os
import stat
import sys
import time
import tokenize
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path, PurePath
from typing import IO

from failuremap.core.backend import backend
from failuremap.core.errors import InputError

LARGEST_TEXT_FILE = 1_000_000

_OPEN_FILES_STAY_PUT = sys.platform == "win32"
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1.0)


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    """Reads only as much as `decode_text` needs to refuse a file that is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_TEXT_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None


def decode_text(data: bytes, path: PurePath, encoding: str | None = None) -> str:
    """Any form of Unicode, or Python with a coding line. Others need their `encoding` named."""
    if len(data) > LARGEST_TEXT_FILE:
        raise UnreadableText(f"{path}: is over {LARGEST_TEXT_FILE:,} bytes.")
    try:
        encoding = encoding or unicode_encoding(data)
        if encoding == "utf-8" and path.suffix not in (".md", ".toml"):
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        return with_unix_newlines(data.decode(encoding))
    except (UnicodeError, SyntaxError, LookupError):
        raise UnreadableText(f"{path}: is not UTF-8 text. Save it again as UTF-8.") from None


def unicode_encoding(start: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, as the byte order mark or the zero bytes of ASCII show."""
    return json.detect_encoding(start)


def guess_encoding(data: bytes) -> str | None:
    """The code page of text that is not Unicode. It is a guess, so tell the user of it."""
    from charset_normalizer import from_bytes

    # A few names fit many code pages equally well, and Excel's Western one is the commonest.
    match = from_bytes(data, cp_isolation=["cp1252"]).best() or from_bytes(data).best()
    return match.encoding if match else None


def with_unix_newlines(text: str) -> str:
    """Also drops a byte order mark, as Python does when it reads source."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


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


def write_bytes_whole(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # There may be no old file, or no modes on this disk.
                draft.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
            yield file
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
