"""A learner's folder: its settings, and every lesson within its reach."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.core.tables import read_table
from failuremap.course.index import course, course_lesson, find_family, guess_at, path_first
from failuremap.course.load import id_of, lesson_folders, load_families, load_lesson
from failuremap.course.schema import SettingsFile
from failuremap.course.wheels import look_in
from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.judge import Judge
from failuremap.judge.suite_judge import SuiteJudge
from failuremap.model import Family
from failuremap.model.family import by_id
from failuremap.model.hashes import checks_hash
from failuremap.workbook.journal import Journal
from failuremap.workbook.progress import LessonProgress, standings

START_PAGE = "00-start.ipynb"
SETTINGS_FILE = "workbook.toml"
OWN_LESSONS = "lessons"
BACKUPS = "backups"
IMPORTED = Path(OWN_LESSONS, "imported")


def judge_for(family: Family) -> Judge:
    if family.folder:
        return SuiteJudge(family) if family.contract.has_only_tests else CaseJudge(family)
    from failuremap.records.judge import RecordJudge  # The adapter is large, and seldom needed.

    return RecordJudge(family)


def resolve(name: str) -> list[Family]:
    """What a command line means by a lesson: an id, a record's id, a folder or a record file."""
    try:
        return [Workbook(Path.cwd()).find(name)]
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


@dataclass(frozen=True)
class Workbook:
    folder: Path

    def __post_init__(self) -> None:
        look_in(self.folder.absolute())

    def settings(self) -> SettingsFile:
        path = self.folder / SETTINGS_FILE
        return read_table(path, SettingsFile) if path.exists() else SettingsFile(format=1)

    def write_settings(self, *, lessons: list[str] | None, presenter: bool) -> None:
        listing = '# lessons = ["…"]' if lessons is None else f"lessons = {json.dumps(lessons)}"
        write_whole(
            self.folder / SETTINGS_FILE,
            "format = 1\n\n# true shows the fixed code in the side-by-side view.\n"
            f"presenter = {json.dumps(presenter)}\n\n"
            "# Only these lessons, in this order. Without the line, you get the whole course.\n"
            f"{listing}\n",
        )

    def find(self, name: str) -> Family:
        if (load := self._imported.get(name)) and (stored := load()):
            return stored
        # Only the wanted lesson is read, so that a fault in another cannot stop this one.
        for folder in lesson_folders(self.folder / OWN_LESSONS):
            if id_of(folder) == name:
                return load_lesson(folder)
        try:
            return course_lesson(name) or find_family(name, course())
        except InputError:
            return find_family(name, [*course(), *self._own[0]])

    @property
    def problems(self) -> list[str]:
        """Why any lesson is left out of `families`."""
        known = self._by_name()
        unknown = [name for name in self.settings().lessons or () if name not in known]
        told = [
            f"{SETTINGS_FILE} lists {name!r}, but there is no such lesson.{guess_at(name, known)}"
            for name in unknown
        ]
        return [*self._own[1], *told]

    def families(self) -> list[Family]:
        """This folder's lessons, in the order in which to take them."""
        own, chosen = self._own[0], self.settings().lessons
        if chosen is None:
            return path_first({family.id: family for family in (*course(), *own)}.values())
        known = self._by_name()
        listed = [known[name] for name in chosen if name in known]
        return list({family.id: family for family in (*listed, *path_first(own))}.values())

    def path(self) -> list[Family]:
        """The recommended lessons. Where someone has chosen the lessons, that is all of them."""
        families = self.families()
        marked = [family for family in families if family.path]
        return marked if marked and self.settings().lessons is None else families

    def _by_name(self) -> dict[str, Family]:
        return by_id((*course(), *self._own[0]))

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
            *(partial(load_lesson, path) for path in lesson_folders(self.folder / OWN_LESSONS)),
            *self._imported.values(),
        ]
        families, problems = [], []
        for load in loaders:
            try:
                if family := load():
                    checks_hash(family)  # This reads the rest of its files.
                    families.append(family)
            except InputError as error:
                problems.append(f"A lesson was left out. {error}")
        return families, problems
