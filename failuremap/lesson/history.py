"""What the journal knows of one lesson, so that a learner comes back to where they were."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from failuremap.migrate import unrecorded_reset, upgraded_events
from failuremap.model import Family
from failuremap.model.hashes import fault_hash
from failuremap.workbook.journal import FORMAT, RESET, Event, Journal


class LessonHistory:
    """`events` is the lesson's whole history. `recent` begins at its last reset."""

    def __init__(self, family: Family, folder: Path) -> None:
        self._family, self._journal = family, Journal(folder)
        self._fault_hash = fault_hash(family)
        self._is_recalling = False
        stored = [event for event in self._journal.read().events if event.lesson in family.ids]
        self.events = upgraded_events(stored, family)
        if time := unrecorded_reset(self.events, family, folder):
            self.record(RESET, time=time.isoformat())
            self.events.sort(key=lambda event: event.time)
        self.recent_at_opening = self.recent

    @property
    def recent(self) -> list[Event]:
        resets = [at for at, event in enumerate(self.events, 1) if event.event == RESET]
        return self.events[max(resets, default=0) :]

    def answers(self, kind: str) -> list[Event]:
        """The recent events to show again. Those of another edition were about another fault."""
        return [e for e in self.recent if e.event == kind and e.fault_hash == self._fault_hash]

    def last(self, kind: str) -> Event | None:
        return next(reversed(self.answers(kind)), None)

    @property
    def has_passed(self) -> bool:
        """In any edition, since the repair that passed may still be in the learner's files."""
        return any(event.event == "verdict" and event.passed for event in self.recent)

    @property
    def knows_the_fix(self) -> bool:
        has_solved = any(event.passed for event in self.answers("verdict"))
        return has_solved or self.last("reveal") is not None

    @property
    def has_looked(self) -> bool:
        """For the fault: the learner has picked a line, tried a repair, or asked to be shown."""
        return any(map(self.last, ("trace", "verdict", "review", "patches", "reveal")))

    @contextmanager
    def recalling(self) -> Iterator[None]:
        """An earlier answer is judged again to show its feedback, and that is no new event."""
        before, self._is_recalling = self._is_recalling, True
        try:
            yield
        finally:
            self._is_recalling = before

    def record(self, kind: str, **details: Any) -> str:
        """Empty, or what could not be saved."""
        if self._is_recalling:
            return ""
        lesson, details = self._family.id, details | {"puzzle": self._fault_hash}
        stamp = {"format": FORMAT, "time": datetime.now(UTC), "lesson": lesson, "event": kind}
        self.events.append(Event.model_validate(stamp | details))
        return self._journal.record(lesson, kind, **details)
