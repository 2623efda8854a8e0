"""Which lessons a workshop has, in which order, and when."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from failuremap.core.errors import InputError
from failuremap.course.index import in_teaching_order
from failuremap.model import Family

USUAL_MINUTES = 90
_WELCOME, _DISCUSSION, _BREAK, _CLOSE = 10, 5, 10, 5
_LONGEST_STRETCH = 90


@dataclass(frozen=True)
class Slot:
    minutes: int
    activity: str
    family: Family | None = None


@dataclass(frozen=True)
class Plan:
    families: tuple[Family, ...]
    slots: tuple[Slot, ...]
    notes: tuple[str, ...]

    @property
    def minutes(self) -> int:
        return sum(slot.minutes for slot in self.slots)

    @property
    def timetable(self) -> list[tuple[str, Slot]]:
        starts = accumulate((slot.minutes for slot in self.slots[:-1]), initial=0)
        clock = (f"{start // 60}:{start % 60:02}" for start in starts)
        return list(zip(clock, self.slots, strict=True))


def plan_of(families: Sequence[Family], minutes: int | None) -> Plan:
    """All of these lessons. None is ever squeezed or dropped to fit."""
    ordered = _apart(families)
    slots, notes = _slots(ordered), []
    spare = (minutes or _length(ordered)) - _length(ordered)
    if spare < 0:
        raise InputError(
            f"With the welcome and discussions, that needs {_length(ordered)} minutes, and "
            f"--minutes is {minutes}. Allow more time, or name fewer lessons."
        )
    if spare:
        slots.insert(-1, Slot(spare, "Spare time, for questions and for finishing"))
    if ordered != list(families):
        notes.append("The order was changed, to keep lessons on one contract apart.")
    notes += [
        f"{one.id} and {other.id} are on one contract, so the first shows part of the answer to "
        "the second. Put another lesson between them if you can."
        for one, other in _back_to_back(ordered)
    ]
    return Plan(tuple(ordered), tuple(slots), tuple(notes))


def plan_from(pool: Sequence[Family], topic: str, minutes: int) -> Plan:
    """As many lessons on a topic as fit: easiest first, and a contract twice only if need be."""
    track = [family for family in pool if family.track == topic.strip().casefold()]
    matching = in_teaching_order(track or (family for family in pool if _is_about(family, topic)))
    if not matching:
        topics = {name for f in pool for name in (f.track, f.contract.category, f.kind) if name}
        raise InputError(f"No lesson is about {topic!r}. Try one of: {'; '.join(sorted(topics))}.")
    chosen: list[Family] = []

    def arranged(*more: Family) -> list[Family]:
        return _apart(sorted([*chosen, *more], key=matching.index))

    def fits(family: Family) -> bool:
        return family not in chosen and _length(arranged(family)) <= minutes

    for family in matching:
        if _group(family) not in map(_group, chosen) and fits(family):
            chosen.append(family)
    for family in matching * 2:  # One that is added may make room for one that was passed over.
        if fits(family) and not _back_to_back(arranged(family)):
            chosen.append(family)
    if not chosen:
        least = min(_length([family]) for family in matching)
        raise InputError(f"{minutes} minutes is too short. The shortest workshop takes {least}.")
    plan = plan_of(arranged(), minutes)
    crowded = [family.id for family in matching if fits(family)]
    note = (
        f"There is time for more, but {', '.join(crowded)} would directly follow a lesson on the "
        "same contract, which shows part of the answer. Name the lessons to have them anyway."
    )
    return Plan(plan.families, plan.slots, (note,) if crowded else ())


def _is_about(family: Family, topic: str) -> bool:
    contract = family.contract
    text = " ".join([family.id, family.title, family.kind, contract.category, contract.title])
    stems = (word.removesuffix("s") for word in topic.casefold().split())
    return all(re.search(rf"(?<!\w){re.escape(stem)}", text.casefold()) for stem in stems)


def _apart(families: Sequence[Family]) -> list[Family]:
    """The given order, changed only as far as it takes to separate the lessons of a contract."""
    waiting = list(families)
    ordered: list[Family] = []
    while waiting:
        left = Counter(map(_group, waiting))
        allowed = [f for f in waiting if not ordered or _group(f) != _group(ordered[-1])]
        urgent = [f for f in allowed if 2 * left[_group(f)] > len(waiting)]
        ordered.append((urgent or allowed or waiting)[0])
        waiting.remove(ordered[-1])
    return ordered


def _back_to_back(families: Sequence[Family]) -> list[tuple[Family, Family]]:
    return [(one, other) for one, other in pairwise(families) if _group(one) == _group(other)]


def _group(family: Family) -> str:
    return family.contract.evaluation_group


def _slots(families: Sequence[Family]) -> list[Slot]:
    slots = [Slot(_WELCOME, "Welcome; everyone opens the start page")]
    stretch = _WELCOME
    for family in families:
        stretch += family.minutes + _DISCUSSION
        if stretch > _LONGEST_STRETCH and len(slots) > 1:
            slots.append(Slot(_BREAK, "Break"))
            stretch = family.minutes + _DISCUSSION
        slots += [Slot(family.minutes, "Work on", family), Slot(_DISCUSSION, "Discuss", family)]
    return [*slots, Slot(_CLOSE, "Close; everyone saves and hands in")]


def _length(families: Sequence[Family]) -> int:
    return sum(slot.minutes for slot in _slots(families))
