"""The lessons that hand-ins are judged by. They come from the instructor alone."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.course.index import course, find_family
from failuremap.course.load import LESSON_NAME
from failuremap.model import Family
from failuremap.model.family import by_id
from failuremap.model.hashes import checks_hash
from failuremap.workbook.folder import OWN_LESSONS, SETTINGS_FILE, START_PAGE, Workbook, resolve

ATTENDEES, INSTRUCTOR = "attendees", "instructor"


@dataclass(frozen=True)
class Syllabus:
    """`families` is in the order of teaching. Everyone is expected to hand in the `assigned`."""

    families: dict[str, Family]
    aliases: dict[str, str]
    assigned: tuple[str, ...]
    workshops: frozenset[Path]

    def current_id(self, name: str) -> str:
        return self.aliases.get(name, name)

    @cached_property
    def packages(self) -> dict[str, str]:
        """The package of each lesson that has files."""
        return {n: f.contract.package for n, f in self.families.items() if f.contract.package}

    def lesson_in_name(self, name: str, among: Collection[str] | None = None) -> str:
        """The lesson that a file or folder is named after, or nothing."""
        words = _hyphenated(name)
        found = [one for one, spelt in self._spellings.items() if spelt in words]
        ids = map(self.current_id, sorted(found, key=len, reverse=True))
        return next((lesson for lesson in ids if among is None or lesson in among), "")

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name: _hyphenated(name) for name in self.aliases}


def _hyphenated(name: str) -> str:
    return re.sub(r"[\W_]+", "-", f"-{name.casefold()}-")


def syllabus_from(given: Iterable[str]) -> Syllabus:
    """A workshop folder and a lesson's id assign lessons. Other paths only make them known."""
    families: dict[str, Family] = {}
    assigned: list[str] = []
    workshops = set()
    paths = {name: Path(name) for name in given}
    for path in filter(os.path.exists, paths.values()):
        if (path / INSTRUCTOR / SETTINGS_FILE).exists():
            workshops.add(path.resolve())
            path /= INSTRUCTOR
        if any((path / sign).exists() for sign in (START_PAGE, SETTINGS_FILE, OWN_LESSONS)):
            workbook = Workbook(path)
            found = workbook.families()
            if workbook.settings().lessons is not None:
                assigned += [family.id for family in found]
        else:
            found = resolve(str(path.resolve()))
        for family in found:
            twin = families.setdefault(family.id, family)
            if twin is not family and checks_hash(twin) != checks_hash(family):
                raise InputError(f"--lessons gives two versions of {family.id}. Leave one out.")
    for family in course():
        families.setdefault(family.id, family)
    for name, path in paths.items():
        if not os.path.exists(path):
            if not LESSON_NAME.fullmatch(name.lower()):
                raise InputError(f"--lessons: {name} does not exist.")
            assigned.append(find_family(name, families.values()).id)
    former = {f.record: f.id for f in reversed(families.values()) if f.record}
    former |= {name: family.id for name, family in by_id([*families.values()]).items()}
    return Syllabus(families, former, tuple(dict.fromkeys(assigned)), frozenset(workshops))
