"""The files of a library lesson's programs. Each holds only a recipe until it is first read."""

import re
import tarfile
import zipfile
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from failuremap.core.diffs import hunks, lines_of
from failuremap.core.errors import InputError
from failuremap.core.files import LARGEST_TEXT_FILE, UnreadableText, decode_text
from failuremap.course.wheels import fetch
from failuremap.model.origin import Wheel
from failuremap.model.program import STAYS_INSIDE

LICENCES = "licences"

_CODE = (".py", ".pyd", ".so")
_NOTICE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)


class Span(NamedTuple):
    """Lines of a file, both ends included. Without `last`, to the end of the file."""

    file: str
    first: int = 1
    last: int | None = None


class Splice(NamedTuple):
    """At `line` of a file, take `remove` lines out and put `new` in."""

    file: str
    line: int
    remove: int
    new: str


class _Lazy(Mapping[str, str]):
    @abstractmethod
    def _make(self) -> dict[str, str]: ...

    @cached_property
    def _texts(self) -> dict[str, str]:
        return dict(sorted(self._make().items()))

    def __getitem__(self, name: str) -> str:
        return self._texts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


@dataclass(frozen=True, eq=False)
class Unpacked(_Lazy):
    """All of the `lesson`'s wheels are fetched together, so that no later step needs a network."""

    wheels: tuple[Wheel, ...]
    lesson: tuple[Wheel, ...]
    added: Mapping[str, str]

    def _make(self) -> dict[str, str]:
        paths = fetch(self.lesson)
        unpacked = (read_wheel(paths[wheel], wheel) for wheel in self.wheels)
        return {name: text for files in unpacked for name, text in files.items()} | dict(self.added)


@dataclass(frozen=True, eq=False)
class SourceTests(_Lazy):
    """The files of a source distribution that match `patterns`, moved to any `folder`."""

    source: Wheel
    lesson: tuple[Wheel, ...]
    patterns: tuple[str, ...]
    folder: str

    def _make(self) -> dict[str, str]:
        path = fetch(self.lesson)[self.source]
        files = {f"{self.folder}__init__.py": ""} if self.folder else {}
        try:
            with tarfile.open(path) as archive:
                for member in archive:
                    name = member.name.partition("/")[2]
                    known_as = name if self.folder else moved(name, "")
                    if member.isfile() and any(fnmatchcase(known_as, one) for one in self.patterns):
                        _require_inside(name)
                        file = archive.extractfile(member)
                        data = file.read(LARGEST_TEXT_FILE + 1) if file else b""
                        # A sample in another encoding cannot travel as text.
                        with suppress(UnreadableText):
                            files[moved(name, self.folder)] = decode_text(data, PurePosixPath(name))
        except (InputError, tarfile.TarError) as error:
            raise InputError(f"A lesson cannot use {self.source}. {error}") from None
        return files


def moved(test: str, folder: str) -> str:
    """Where a source distribution's test file is put. A test's id keeps its ending."""
    if not folder:
        return test.removeprefix("src/")
    file, mark, rest = test.partition("::")
    file = file.partition("/")[2] or ("test_all.py" if file == "tests.py" else file)
    return f"{folder}{file}{mark}{rest}"


@dataclass(frozen=True, eq=False)
class Spliced(_Lazy):
    """Every line number is one of `base`, whatever the other splices do."""

    base: Mapping[str, str]
    splices: tuple[Splice, ...]

    def _make(self) -> dict[str, str]:
        files = dict(self.base)
        free: dict[str, int] = {}
        for file, line, remove, new in sorted(self.splices, reverse=True):
            lines = lines_of(_file(files, file))
            if line + remove > free.get(file, len(lines) + 1):
                raise InputError(
                    f"releases.toml: the edit at line {line} of {file} runs into another edit, or "
                    "past the end of the file."
                )
            lines[line - 1 : line - 1 + remove] = lines_of(new) if new else []
            files[file], free[file] = "\n".join(lines) + "\n", line
        return files


@dataclass(frozen=True, eq=False)
class Excerpted(_Lazy):
    """`base`, with the changes that a `later` release has on its `relevant` lines."""

    base: Mapping[str, str]
    later: Mapping[str, str]
    relevant: tuple[Span, ...]

    def _make(self) -> dict[str, str]:
        files = dict(self.base)
        for file in {span.file for span in self.relevant}:
            old, new = self.base.get(file, ""), _file(self.later, file)
            old_lines, new_lines, lines = lines_of(old), lines_of(new), []
            wanted = {
                number - 1
                for span in self.relevant
                if span.file == file
                for number in range(span.first, (span.last or len(new_lines) + 1) + 1)
            }
            for kind, old_start, old_end, start, end in hunks(old, new):
                # Where lines were only removed, the change is at the line that follows the gap.
                if kind == "equal" or wanted.isdisjoint(range(start, max(end, start + 1))):
                    lines += old_lines[old_start:old_end]
                else:
                    lines += [new_lines[at] for at in range(start, end) if at in wanted]
            files[file] = "\n".join(lines) + "\n"
        return files


def _file(files: Mapping[str, str], name: str) -> str:
    if name not in files:
        code = ", ".join(name for name in files if name.endswith(".py"))
        raise InputError(f"releases.toml: that release has no file {name}. It has {code}.")
    return files[name]


def read_wheel(path: Path, wheel: Wheel) -> dict[str, str]:
    """Its code, data and licences, with plain line ends. Its scripts and metadata are left out."""
    files = {}
    try:
        with zipfile.ZipFile(path) as archive:
            for member in (member for member in archive.infolist() if not member.is_dir()):
                _require_inside(member.filename)
                inside = PurePosixPath(member.filename)
                if name := _place_of(inside, wheel):
                    # A picture or a translation cannot travel as text, and few tests miss it.
                    passed_over = [] if inside.suffix in _CODE else [UnreadableText]
                    with archive.open(member) as file, suppress(*passed_over):
                        files[name] = decode_text(file.read(LARGEST_TEXT_FILE + 1), inside)
    except (InputError, zipfile.BadZipFile) as error:
        raise InputError(f"A lesson cannot use the wheel of {wheel}. {error}") from None
    return files


def _require_inside(name: str) -> None:
    if not STAYS_INSIDE.fullmatch(name):
        raise InputError(f"{name!r} would lie outside the lesson's folder.")


def _place_of(member: PurePosixPath, wheel: Wheel) -> str | None:
    top = member.parts[0]
    if top.endswith(".dist-info"):
        return f"{LICENCES}/{wheel.project}/{member.name}" if _NOTICE.match(member.name) else None
    is_hidden = any(part.startswith(".") for part in member.parts)
    return None if top.endswith(".data") or is_hidden else str(member)
