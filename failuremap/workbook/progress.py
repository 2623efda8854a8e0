"""What a learner's events add up to: each lesson's state, reviews that are due, what comes next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from failuremap.core.backend import backend
from failuremap.migrate import upgraded_events
from failuremap.model import Family
from failuremap.model.family import by_id
from failuremap.model.hashes import checks_hash
from failuremap.steps import STEP_OF_EVENT
from failuremap.workbook.journal import RESET, Event

REVIEW_DAYS = (1, 3, 7, 21, 60)


@dataclass(frozen=True)
class LessonProgress:
    """`step` is the furthest one acted on; `aid` is the help used before the first pass."""

    family: Family
    step: str = ""
    hints: int = 0
    aid: str = ""
    passes: tuple[datetime, ...] = ()
    last_active: datetime | None = None
    last_check_failed: bool = False
    recheck: bool = False
    review_at: datetime | None = None
    due: bool = False

    @property
    def solved(self) -> bool:
        return bool(self.passes)

    @property
    def obstacle(self) -> str:
        """Why the lesson cannot be taken here, if it cannot."""
        return backend().obstacle(self.family)

    @property
    def state(self) -> str:
        if self.solved:
            return "due" if self.due else "solved"
        return "begun" if self.last_active else "new"

    @property
    def summary(self) -> str:
        if not self.solved:
            return f"begun, at {self.step}" if self.step else self.state
        # A saved notebook can be read without a trace, so "unaided" is more than is known.
        solved = "solved, no help recorded" if self.aid == "unaided" else f"solved {self.aid}"
        remarks = (
            (self.due, "due for review"),
            (self.recheck, "lesson changed: check again"),
            (self.last_check_failed, "latest check failed"),
        )
        return "; ".join([solved, *(text for holds, text in remarks if holds)])


@dataclass(frozen=True)
class Suggestion:
    family: Family
    why: str


def standings(
    families: Sequence[Family], events: Iterable[Event], now: datetime
) -> list[LessonProgress]:
    """Events of lessons that no longer exist stay in the file, and are passed over here."""
    known, by_lesson = by_id(families), defaultdict(list)
    # An event that could not be saved at once stands in the file after later ones.
    for event in sorted(events, key=lambda event: event.time):
        if event.lesson in known and event.event != RESET:
            by_lesson[known[event.lesson].id].append(event)
    found = {f.id: _standing(f, upgraded_events(by_lesson[f.id], f)) for f in families}
    by_kind = defaultdict(list)
    for standing in found.values():
        if standing.solved and standing.family.kind:
            by_kind[standing.family.kind].append(standing)
    for solved in by_kind.values():
        latest = max(solved, key=lambda standing: standing.passes[-1])
        review_at = _next_review(sorted(time for standing in solved for time in standing.passes))
        found[latest.family.id] = replace(latest, review_at=review_at, due=review_at <= now)
    return list(found.values())


def _standing(family: Family, events: list[Event]) -> LessonProgress:
    acts = [event for event in events if not event.presenter]
    if not acts:
        return LessonProgress(family)
    verdicts = [event for event in events if event.event == "verdict"]
    passes = [event for event in verdicts if event.passed]
    before = {event.event for event in events[: events.index(passes[0])]} if passes else set()
    if before & {"reveal", "debrief"}:
        aid = "after seeing the fix"
    else:
        aid = "with hints" if "hint" in before else "unaided"
    reached = [STEP_OF_EVENT[event.event] for event in acts]
    return LessonProgress(
        family,
        step=next((step for step in reversed(family.steps) if step in reached), reached[-1]),
        hints=max((event.number for event in events if event.event == "hint"), default=0),
        aid=aid if passes else "",
        passes=tuple(event.time for event in passes if not event.repeat or event is passes[0]),
        last_active=max(event.time for event in acts),
        last_check_failed=bool(verdicts) and not verdicts[-1].passed,
        recheck=bool(passes) and passes[-1].checks_hash != checks_hash(family),
    )


def _next_review(passes: list[datetime]) -> datetime:
    """The interval grows with each pass that came when a review was due; cramming adds nothing."""
    level, review_at = -1, passes[0]
    for time in passes:
        if time >= review_at:
            level = min(level + 1, len(REVIEW_DAYS) - 1)
        review_at = time + timedelta(days=REVIEW_DAYS[level])
    return review_at


def review_for(family: Family, all_standings: Sequence[LessonProgress]) -> Family | None:
    """The same kind of failure in another domain: an unsolved lesson, or the longest unvisited.

    Never one that lies ahead on the path, or whose code would give such a lesson away.
    """
    ahead = {s.family.contract.folder for s in all_standings if s.family.path and not s.solved}
    others = [
        standing
        for standing in all_standings
        if family.kind
        and not standing.obstacle
        and standing.family.kind == family.kind
        and standing.family.contract.category != family.contract.category
        and (standing.solved or standing.family.contract.folder not in ahead)
    ]
    return min(others, key=lambda other: other.passes[-1:]).family if others else None


def reviews_due(all_standings: Sequence[LessonProgress]) -> list[tuple[Family, Family]]:
    """Each lesson whose kind is due, with the lesson in which to review it."""
    found = ((s, review_for(s.family, all_standings)) for s in all_standings if s.due)
    return [(s.family, other or s.family) for s, other in found if other or not s.obstacle]


def next_up(all_standings: Sequence[LessonProgress]) -> Suggestion | None:
    """The one lesson to continue with, or None when nothing is left to do."""
    possible = [standing for standing in all_standings if not standing.obstacle]
    begun = [(s.last_active, s) for s in possible if s.last_active and not s.solved]
    if begun:
        return Suggestion(max(begun, key=lambda pair: pair[0])[1].family, "where you left off")
    for standing in possible:
        if standing.recheck:
            return Suggestion(standing.family, "it has changed since you solved it")
    upcoming = next((standing.family for standing in possible if not standing.solved), None)
    if upcoming and upcoming.path:
        return Suggestion(upcoming, "next on the path")
    if reviews := reviews_due(all_standings):
        return Suggestion(reviews[0][1], "review")
    return Suggestion(upcoming, "next in the course") if upcoming else None
