"""Zip files as plain dictionaries."""

import io
import zipfile
from pathlib import Path

Files = dict[str, bytes]


def unzipped(source: Path | bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Files, *, compress: bool = True) -> bytes:
    """The same files always give the same bytes, so a browser keeps what has not changed."""
    buffer, method = io.BytesIO(), zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()
