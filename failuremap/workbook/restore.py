"""Bringing downloaded work into a workbook. Of two versions, one goes to backups/.

That is the workbook's, unless it has passed since the zip's was last checked.
"""

import hashlib
import json
import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole, decode_text, write_bytes_whole
from failuremap.core.text import counted, digest
from failuremap.workbook.backups import backup_path, move_or_relink
from failuremap.workbook.download import Files, work_in
from failuremap.workbook.folder import BACKUPS, IMPORTED, OWN_LESSONS, SETTINGS_FILE
from failuremap.workbook.journal import (
    RESET,
    Event,
    Journal,
    further_file,
    is_progress_file,
    merged,
    parse_history,
)
from failuremap.workbook.project_folder import MANIFEST
from failuremap.workbook.stamp import Copy, copy_in

_NAMED_AT_MOST = 5
_CACHES = {"__pycache__", ".pytest_cache"}


def restore(source: Path | bytes, name: str, folder: Path) -> list[str]:
    """Restore the zip called `name`, and say what was done. A second time changes nothing."""
    files = work_in(source, name)
    for parent in {parent for path in files for parent in path.parents if parent.parts}:
        place = folder / parent
        if place.is_symlink() or place.is_file():
            raise InputError(
                f"{name} has a folder {parent}, but {place} is a link or a file. Move that away. "
                "Nothing was changed."
            )
    restoring = _Restoring(folder, files)
    try:
        restoring.run()
    except OSError as error:
        raise InputError(
            f"Could not restore all of {name} in {folder}: {error.strerror}. Nothing was lost. "
            "Fix that and restore it again."
        ) from error
    lines = restoring.report(name)
    if links := _links_in(source):
        lines.append(f"Links are not restored, so this left out {_listed(links)}.")
    return lines


@dataclass
class _Restoring:
    folder: Path
    files: Files
    restored: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    older: list[str] = field(default_factory=list)
    events: int = 0

    def run(self) -> None:
        files, wholes = self.files, defaultdict[PurePosixPath, Files](dict)
        tops = {PurePosixPath(path.parts[0]) for path in files if path.parent.parts}
        projects = {
            t for t in tops if t / MANIFEST in files or (self.folder / t / MANIFEST).exists()
        }
        for path, data in sorted(files.items()):
            if is_progress_file(path):
                continue
            if whole := _whole_around(path, projects):
                wholes[whole][path.relative_to(whole)] = data
            else:
                self._file(path, data)
        for whole, inside in wholes.items():
            if whole in projects:
                self._project(whole, inside)
            elif not os.path.lexists(self.folder / whole):
                self._write_all(whole, inside)
        self._progress()

    def report(self, name: str) -> list[str]:
        lines = [f"Restored {_listed(self.restored)}."] if self.restored else []
        if self.events:
            lines.append(f"Added {counted(self.events, 'step')} to your progress.")
        if self.set_aside:
            place = self._backups.relative_to(self.folder).as_posix()
            lines.append(
                f"You had other work in {_listed(self.set_aside)}. It is kept in {place}/."
            )
        if self.older:
            lines.append(
                f"Kept your newer, passing repair in {_listed(self.older)}. The older work from "
                f"{name} is in {self._place_for_older}/."
            )
        return lines or [f"All the work in {name} is here already."]

    def _file(self, path: PurePosixPath, data: bytes) -> None:
        target = self.folder / path
        if target.is_symlink() or target.is_dir():
            self._move_aside(path)
        elif target.exists():
            present = target.read_bytes()
            here, coming = copy_in(present), copy_in(data)
            if present == data or (
                here and coming and (here == coming or _adds_nothing(coming, here))
            ):
                return
            if not (here and coming and _adds_nothing(here, coming)):
                # A project's repair is in its folder, and not in its notebook.
                lesson = here.lesson if here else None
                if lesson in self._passed_since and not (self.folder / lesson).is_dir():
                    return self._keep_newer(path, {PurePosixPath(): data})
                copy_whole(target, self._backups / path)
                self.set_aside.append(str(path))
        write_bytes_whole(target, data)
        self.restored.append(str(path))

    def _project(self, name: PurePosixPath, files: Files) -> None:
        """Files of two editions may not work together, so a folder is replaced whole."""
        if (target := self.folder / name).exists():
            present = _files_in(target)
            if files.items() <= present.items() or _is_as_given(files):
                return
            if _is_as_given(present):
                shutil.rmtree(target)
            elif name.name in self._passed_since:
                return self._keep_newer(name, files)
            else:
                self._move_aside(name)
        self._write_all(name, files)
        self.restored.append(f"{name}/")

    def _progress(self) -> None:
        """Into a file of its own, which no kernel is writing to."""
        present = [path.read_bytes() for path in Journal(self.folder).files() if path.is_file()]
        coming = _lines_in(self._journals)
        if missing := coming - _lines_in(present):
            data = b"".join((line + b"\n") * coming[line] for line in missing)
            mark = f"restored-{hashlib.sha256(data).hexdigest()[:16]}"
            write_bytes_whole(further_file(self.folder, mark), data)
            self.events = missing.total()

    def _write_all(self, whole: PurePosixPath, files: Files) -> None:
        for path, data in files.items():
            write_bytes_whole(self.folder / whole / path, data)

    def _move_aside(self, path: PurePosixPath) -> None:
        (self._backups / path).parent.mkdir(parents=True, exist_ok=True)
        move_or_relink(self.folder / path, self._backups / path)
        self.set_aside.append(str(path))

    def _keep_newer(self, whole: PurePosixPath, older: Files) -> None:
        self._write_all(self._place_for_older / whole, older)
        self.older.append(str(whole))

    @cached_property
    def _journals(self) -> list[bytes]:
        return [data for path, data in sorted(self.files.items()) if is_progress_file(path)]

    @cached_property
    def _passed_since(self) -> set[str]:
        """The lessons whose last check here was a pass, and later than the zip's last."""
        coming = merged(parse_history(data.splitlines()) for data in self._journals)
        there = _last_checks(coming.events)
        return {
            lesson
            for lesson, last in _last_checks(Journal(self.folder).read().events).items()
            if last.passed and (lesson not in there or there[lesson].time < last.time)
        }

    @cached_property
    def _place_for_older(self) -> PurePosixPath:
        """Named after the zip's content, so that restoring it again adds no copy."""
        content = hashlib.sha256(b"".join(data for _, data in sorted(self.files.items())))
        return PurePosixPath(BACKUPS, f"older-{content.hexdigest()[:8]}")

    @cached_property
    def _backups(self) -> Path:
        return backup_path(self.folder, "before-restoring")


def _last_checks(events: Iterable[Event]) -> dict[str, Event]:
    """A reset counts as a check that did not pass."""
    return {event.lesson: event for event in events if event.event in ("verdict", RESET)}


def _links_in(source: Path | bytes) -> list[str]:
    """Only an unpacked download can have any: a zip with one is refused."""
    if isinstance(source, bytes):
        return []
    return sorted(p.relative_to(source).as_posix() for p in source.rglob("*") if p.is_symlink())


def _whole_around(path: PurePosixPath, projects: set[PurePosixPath]) -> PurePosixPath | None:
    """A project, or what came with the site: that is no work, and replaces nothing."""
    if path == PurePosixPath(SETTINGS_FILE) or path.is_relative_to(IMPORTED.as_posix()):
        return path
    if path.parts[0] == OWN_LESSONS:
        return PurePosixPath(*path.parts[:2])
    return next((parent for parent in path.parents if parent in projects), None)


def _adds_nothing(copy: Copy, other: Copy) -> bool:
    return copy.lesson == other.lesson and not copy.cells_edited and copy.marks <= other.marks


def _files_in(folder: Path) -> Files:
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _CACHES
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for path in (Path(parent, name) for name in names + links):
            data = path.read_bytes() if path.is_file() else b""
            found[PurePosixPath(path.relative_to(folder).as_posix())] = data
    return found


def _is_as_given(files: Files) -> bool:
    manifest = PurePosixPath(MANIFEST)
    with suppress(InputError, ValueError, KeyError, TypeError, RecursionError):
        found = {str(p): digest(decode_text(d, p)) for p, d in files.items() if p != manifest}
        return bool(found == json.loads(files[manifest])["files"])
    return False


def _lines_in(journals: list[bytes]) -> Counter[bytes]:
    """As on reading, a line counts as often as any one file has it."""
    lines = Counter[bytes]()
    for data in journals:
        lines |= Counter(filter(None, map(bytes.strip, data.splitlines())))
    return lines


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMED_AT_MOST
    return ", ".join(names[:_NAMED_AT_MOST]) + f" and {more} more" * (more > 0)
