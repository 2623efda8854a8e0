"""Every lesson within reach: the course, and those added to a learner's folder."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path

from failuremap.catalog.course import course, find_family
from failuremap.catalog.fingerprint import fingerprint
from failuremap.catalog.load import lesson_folders, load_contract, load_families, load_family
from failuremap.catalog.schema import SettingsFile, read_table
from failuremap.catalog.wheels import look_in
from failuremap.errors import InputError
from failuremap.files import write_whole
from failuremap.judging.case_judge import CaseJudge
from failuremap.judging.judge import Judge
from failuremap.model import Family
from failuremap.progress.journal import PROGRESS_FILE, Journal
from failuremap.progress.summary import LessonProgress, standings

START_PAGE = "00-start.ipynb"
SETTINGS_FILE = "workbook.toml"
OWN_LESSONS = "lessons"
BACKUPS = "backups"
IMPORTED = Path(OWN_LESSONS, "imported")


def judge_for(family: Family) -> Judge:
    if family.folder:
        return CaseJudge(family)
    from failuremap.records.judge import RecordJudge  # The adapter is large, and seldom needed.

    return RecordJudge(family)


def resolve(name: str) -> list[Family]:
    """What a command line means by a lesson: an id, a record's id, a folder or a record file."""
    try:
        return [Library(Path.cwd()).find(name)]
    except InputError:
        if not os.path.exists(name):
            raise
    path = Path(name)
    if path.is_dir() and lesson_folders(path):
        return load_families(path)
    from failuremap.records.families import family_in_file

    return [family_in_file(path)]


def resolve_one(name: str) -> Family:
    families = resolve(name)
    if len(families) != 1:
        raise InputError(f"{name} holds {len(families)} lessons. Name the folder of one.")
    return families[0]


def workbook_around(start: Path) -> Path:
    """The learner's folder that holds `start`, so that notebooks may be sorted into sub-folders."""
    if os.path.isdir(start / OWN_LESSONS):
        return start
    for folder in (start, *start.parents):
        if os.path.exists(folder / START_PAGE) or os.path.exists(folder / PROGRESS_FILE):
            return folder
    return start


@dataclass(frozen=True)
class Library:
    folder: Path

    def __post_init__(self) -> None:
        look_in(self.folder.absolute())

    def settings(self) -> SettingsFile:
        path = self.folder / SETTINGS_FILE
        return read_table(path, SettingsFile) if path.exists() else SettingsFile(format=1)

    def write_settings(self, *, lessons: list[str], presenter: bool) -> None:
        write_whole(
            self.folder / SETTINGS_FILE,
            "format = 1\n\n# true opens all code in the side-by-side view.\n"
            f"presenter = {json.dumps(presenter)}\n\n"
            "# Only these lessons, in this order. Delete the line to get the whole course.\n"
            f"lessons = {json.dumps(lessons)}\n",
        )

    def find(self, name: str) -> Family:
        if (load := self._imported.get(name)) and (stored := load()):
            return stored
        # Only the wanted lesson is read, so that a fault in another cannot stop this one.
        for folder in lesson_folders(self.folder / OWN_LESSONS):
            if folder.name.replace("_", "-") == name:
                return _load_lesson(folder)
        try:
            return find_family(name, course())
        except InputError:
            return find_family(name, [*course(), *self._own[0]])

    @property
    def problems(self) -> list[str]:
        """Why any of the folder's own lessons is left out of `families`."""
        return self._own[1]

    def families(self) -> list[Family]:
        """This folder's lessons, in the order in which to take them."""
        own = self._own[0]
        chosen = self.settings().lessons
        if chosen is None:
            listed = list(course())
        else:  # A lesson that a later release removed is passed over.
            known = {n: f for f in (*course(), *own) for n in (*f.former_ids, f.id)}
            listed = [known[name] for name in chosen if name in known]
        return list({family.id: family for family in (*listed, *own)}.values())

    def progress(self) -> tuple[list[LessonProgress], list[str]]:
        """Where the learner stands on each lesson, and whatever could not be read."""
        history = Journal(self.folder).read()
        found = standings(self.families(), history.events, datetime.now(UTC))
        return found, [*filter(None, [history.problem]), *self.problems]

    @property
    def _imported(self) -> dict[str, Callable[[], Family | None]]:
        if not (self.folder / IMPORTED).is_dir():
            return {}
        from failuremap.records.store import load_stored, stored_ids

        return {name: partial(load_stored, self.folder, name) for name in stored_ids(self.folder)}

    @cached_property
    def _own(self) -> tuple[list[Family], list[str]]:
        """One faulty lesson must not keep a learner from all the others."""
        loaders: list[Callable[[], Family | None]] = [
            *(partial(_load_lesson, path) for path in lesson_folders(self.folder / OWN_LESSONS)),
            *self._imported.values(),
        ]
        families, problems = [], []
        for load in loaders:
            try:
                if family := load():
                    fingerprint(family)  # This reads the rest of its files.
                    families.append(family)
            except InputError as error:
                problems.append(f"A lesson was left out. {error}")
        return families, problems


def _load_lesson(folder: Path) -> Family:
    return load_family(folder.resolve(), load_contract(folder.resolve().parent))
