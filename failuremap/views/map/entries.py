"""What the map may tell of each lesson. Kinds and unannounced skills are spoilers until solved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from failuremap.course.spoilers import shown_in
from failuremap.model import Family
from failuremap.model.skills import SKILLS
from failuremap.workbook.progress import LessonProgress


@dataclass(frozen=True)
class Entry:
    """`after` is the number of an earlier lesson that shows the fix of this extra one."""

    number: int
    progress: LessonProgress
    on_path: bool
    after: int = 0

    @property
    def family(self) -> Family:
        return self.progress.family

    def kind(self, spoilers: bool) -> str:
        return self.family.kind if spoilers or self.progress.solved else ""

    def skills(self, spoilers: bool) -> list[str]:
        known = self.family.skills if spoilers or self.progress.solved else self.family.teaches
        return [SKILLS[skill] for skill in known]

    @property
    def remark(self) -> str:
        return f"review after {self.after}" if self.after else ""

    def matches(self, search: str, spoilers: bool) -> bool:
        """Every word must be found. A number that stands alone is the lesson's, or in its title."""
        family, contract = self.family, self.family.contract
        texts = (family.title, family.id, family.track, contract.category, contract.title)
        told = (self.kind(spoilers), *self.skills(spoilers), self.progress.summary, self.remark)
        text = " ".join([*texts, *told]).casefold()
        words = [word.rstrip(".") or word for word in search.casefold().split()]
        numbers = {str(self.number), *(re.findall(r"\d+", family.title) if words[1:] else ())}
        return all(word in (numbers if word.isdecimal() else text) for word in words)


def entries_of(standings: Sequence[LessonProgress], path: Sequence[Family]) -> list[Entry]:
    numbers = {standing.family.id: number for number, standing in enumerate(standings, 1)}
    on_path = {family.id for family in path}
    entries: list[Entry] = []
    for standing in standings:
        name = standing.family.id
        earlier = (
            None if name in on_path else shown_in(standing.family, (e.family for e in entries))
        )
        entries.append(
            Entry(numbers[name], standing, name in on_path, numbers[earlier.id] if earlier else 0)
        )
    return entries
