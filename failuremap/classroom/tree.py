"""Folders and zips as one kind of tree. Nothing is written or extracted."""

import os
import stat
from abc import ABC, abstractmethod
from collections import defaultdict
from pathlib import Path
from unicodedata import normalize

from failuremap.core.zips import Unreadable, ZipMember, members_of

MB = 1_000_000
LARGEST_INNER_ZIP = 200 * MB
DEEPEST_ZIP = 3

_Members = list[tuple[list[str], ZipMember]]


class Node(ABC):
    """A file or a folder. A zip counts as a folder. `label` is the path to show in messages.

    `holder` is its own path, or that of the zip on disk that it lies in.
    """

    path: Path | None = None
    _zips_around = 0

    def __init__(self, name: str, parent: "Node | None", is_plain_folder: bool) -> None:
        self.name = normalize("NFC", name)
        self.label: str = f"{parent.label}/{self.name}" if parent and parent.label else self.name
        self.is_zip = not is_plain_folder and name.lower().endswith(".zip")
        self.is_folder = is_plain_folder or self.is_zip
        self.holder: Path = parent.holder if parent else Path()

    @property
    def stem(self) -> str:
        return self.name[: -len(".zip")] if self.is_zip else self.name

    def children(self) -> "dict[str, Node]":
        found = self._unzipped() if self.is_zip else self._listed()
        return {node.name: node for node in sorted(found, key=lambda node: node.name)}

    def peek(self) -> "dict[str, Node]":
        """The children, or none. Whoever reads the node in earnest reports what is wrong."""
        try:
            return self.children() if self.is_folder else {}
        except Unreadable:
            return {}

    def read(self, most: int) -> bytes:
        data = self._read(most + 1)
        if len(data) > most:
            raise Unreadable(f"is over {most / MB:g} MB.")
        return data

    def _unzipped(self) -> "list[Node]":
        if self._zips_around >= DEEPEST_ZIP:
            raise Unreadable("lies inside too many zips. Unpack the outer ones first.")
        members = [(_parts(member), member) for member in members_of(self._as_archive())]
        return _grouped(self, members, self._zips_around + 1)

    def _as_archive(self) -> Path | bytes:
        return self.read(LARGEST_INNER_ZIP)

    @abstractmethod
    def _listed(self) -> "list[Node]": ...

    @abstractmethod
    def _read(self, size: int) -> bytes: ...


class OnDisk(Node):
    path: Path

    def __init__(self, path: Path, parent: Node | None = None) -> None:
        # A link that leads nowhere may have been a folder, and must not vanish unreported.
        is_folder = os.path.isdir(path) or not (os.path.exists(path) or path.suffix)
        super().__init__(path.name, parent, is_folder)
        self.path = self.holder = path

    def _listed(self) -> list[Node]:
        try:
            return [OnDisk(self.path / name, self) for name in os.listdir(self.path)]
        except OSError as error:
            raise _unreadable(error) from None

    def _read(self, size: int) -> bytes:
        try:
            with self._as_archive().open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise _unreadable(error) from None

    def _as_archive(self) -> Path:
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise Unreadable("is not an ordinary file.")
        except OSError as error:
            raise _unreadable(error) from None
        return self.path


class _InZip(Node):
    def __init__(self, name: str, parent: Node, members: _Members, depth: int) -> None:
        rest, self._member = members[-1]
        self._members, self._zips_around = members, depth
        super().__init__(name, parent, bool(rest) or self._member.is_folder)

    def _listed(self) -> list[Node]:
        return _grouped(self, self._members, self._zips_around)

    def _read(self, size: int) -> bytes:
        if self.is_folder and not self.is_zip:
            raise Unreadable("is a folder.")
        return self._member.read(size)


def _grouped(parent: Node, members: _Members, depth: int) -> list[Node]:
    below: dict[str, _Members] = defaultdict(list)
    for parts, member in members:
        if parts:
            below[parts[0]].append((parts[1:], member))
    return [_InZip(name, parent, inside, depth) for name, inside in below.items()]


def _parts(member: ZipMember) -> list[str]:
    return [part for part in member.name.split("/") if part not in ("", ".", "..")]


def _unreadable(error: OSError) -> Unreadable:
    return Unreadable(f"cannot be read: {error.strerror}.")
