"""Reading a zip that anyone may have made. Nothing is extracted."""

import io
import stat
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800


class Unreadable(Exception):
    """The message completes a sentence that begins with the file's name."""


class ZipMember:
    """`size` is what the zip claims, and `name` may lead anywhere."""

    def __init__(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
        self._archive, self._info, name = archive, info, info.filename
        if not info.flag_bits & _IS_UTF8:  # macOS and some servers write UTF-8 without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        self.name, self.size = name.replace("\\", "/"), info.file_size
        self.is_folder = self.name.endswith("/")
        self.is_link = stat.S_ISLNK(info.external_attr >> 16)

    def read(self, size: int) -> bytes:
        if self.is_link:
            raise Unreadable("is a link, and was not followed.")
        if self._info.flag_bits & _IS_ENCRYPTED:
            raise Unreadable("needs a password.")
        # zipfile cannot bound how much the other methods unpack at once.
        if self._info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is packed in an unusual way. Unpack the zip first.")
        try:
            with self._archive.open(self._info) as file:
                return file.read(size)
        except _DAMAGE:
            raise Unreadable("is damaged inside the zip.") from None


def members_of(source: Path | bytes) -> list[ZipMember]:
    """The file is closed when the last of its members is dropped."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except PermissionError as error:
        raise Unreadable(f"cannot be read: {error.strerror}.") from None
    except _DAMAGE:
        raise Unreadable("is damaged, or is not a zip.") from None
    return [ZipMember(archive, info) for info in archive.infolist()]
