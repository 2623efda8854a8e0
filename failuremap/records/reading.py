"""Records from files and folders, one at a time. Reading never runs a record."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from failuremap.core.files import unicode_encoding
from failuremap.records.format import Record, shape_problem
from failuremap.records.json_stream import Malformed, json_lines, json_values

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".gz")
_SNIFFED = 4096

# Bytes that do not decode become a character that JSON forbids, so only their record is lost.
_UNDECODABLE = "failuremap-undecodable"
codecs.register_error(_UNDECODABLE, lambda error: ("\0", getattr(error, "end", 0)))


@dataclass(frozen=True)
class Entry:
    path: Path
    line: int
    record: Record


@dataclass(frozen=True)
class Unreadable:
    path: Path
    line: int | None
    problem: str
    id: str | None = None

    def __str__(self) -> str:
        return f"{self.path}{f', line {self.line}' if self.line else ''}: {self.problem}"


def read_records(
    paths: Iterable[Path], on_progress: Callable[[int], None] = lambda _: None
) -> Iterator[Entry | Unreadable]:
    """Each path gives at least one item. `on_progress` gets each further count of bytes read."""
    for path in paths:
        found = False
        for file in files_at(path):
            found = True
            for entry in _read_file(file, json_values, on_progress):
                if isinstance(entry, Entry) and (problem := shape_problem(entry.record)):
                    yield Unreadable(entry.path, entry.line, problem)
                else:
                    yield entry
        if not found:
            yield Unreadable(path, None, "holds no records.")


def files_at(path: Path) -> Iterator[Path]:
    """In a folder, the files that are named like JSON or begin like it, but none that is hidden."""
    if not path.is_dir():
        yield path
        return
    closed: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=closed.append):
        subfolders[:] = sorted(n for n in subfolders if not n.startswith((".", "__MACOSX")))
        names.sort()
        for name in names:
            file = Path(folder, name)
            is_named = name.lower().endswith(_SUFFIXES)
            if not name.startswith(".") and file.is_file() and (is_named or _begins_as_json(file)):
                yield file
    yield from (Path(error.filename) for error in closed)


def _begins_as_json(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = "".join(_as_text(file).read(_SNIFFED).split())
    except (OSError, EOFError, zlib.error):
        return True  # Reading it will say what is wrong.
    return start.startswith(('{"', '[{"')) and path.suffix != ".ipynb"


def read_json_lines(path: Path) -> Iterator[Entry | Unreadable]:
    """One item for each line, whatever its shape."""
    return _read_file(path, json_lines, lambda _: None)


def _read_file(
    path: Path,
    parse: Callable[[IO[str]], Iterator[tuple[int, Any]]],
    on_progress: Callable[[int], None],
) -> Iterator[Entry | Unreadable]:
    line, position = None, 0
    try:
        with path.open("rb") as file:
            text = _as_text(file)
            for line, value in parse(text):
                if file.seekable():
                    on_progress(file.tell() - position)
                    position = file.tell()
                if isinstance(value, Malformed):
                    yield Unreadable(path, line, str(value))
                else:
                    yield Entry(path, line, value)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        after = f" after line {line}" if line else ""
        yield Unreadable(path, None, f"the gzip data is damaged or cut short{after}.")
    except OSError as error:
        yield Unreadable(path, None, f"cannot be read: {error.strerror or error}.")
    else:
        if line is None:
            yield Unreadable(
                path, None, "holds no records." if parse is json_values else "is empty."
            )


def _as_text(file: io.BufferedReader) -> IO[str]:
    stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    return io.TextIOWrapper(stream, unicode_encoding(stream.peek(4)[:4]), _UNDECODABLE)
