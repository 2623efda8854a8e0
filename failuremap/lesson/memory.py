"""What the journal knows of one lesson, so that a learner comes back to where they were."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from failuremap.catalog.puzzle import is_of_this_edition, puzzle
from failuremap.library import BACKUPS
from failuremap.model import Family
from failuremap.progress.journal import Event, Journal


class Memory:
    """`events` is the lesson's whole history. `recent` begins at its last reset."""

    def __init__(self, family: Family, folder: Path) -> None:
        self._family, self._journal = family, Journal(folder)
        self._is_recalling = False
        names = (family.id, *family.former_ids)
        self.events = [event for event in self._journal.read().events if event.lesson in names]
        reset_at = _last_reset(family, folder)
        self._before_reset = sum(e.time.replace(microsecond=0) <= reset_at for e in self.events)
        self.recent_at_opening = self.recent

    @property
    def recent(self) -> list[Event]:
        return self.events[self._before_reset :]

    def answers(self, kind: str) -> list[Event]:
        """The recent events to show again. Those of another edition were about another fault."""
        events = [event for event in self.recent if event.event == kind]
        marks = {event.puzzle for event in events}
        current = {mark for mark in marks if is_of_this_edition(mark, self._family)}
        return [event for event in events if event.puzzle in current]

    def last(self, kind: str) -> Event | None:
        return next(reversed(self.answers(kind)), None)

    @property
    def hints(self) -> int:
        return max((event.number for event in self.answers("hint")), default=0)

    @property
    def has_passed(self) -> bool:
        """In any edition, since the repair that passed may still be in the learner's files."""
        return any(event.event == "verdict" and event.passed for event in self.recent)

    @property
    def knows_the_fix(self) -> bool:
        has_solved = any(event.passed for event in self.answers("verdict"))
        return has_solved or self.last("reveal") is not None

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
        lesson, details = self._family.id, details | {"puzzle": puzzle(self._family)}
        stamp = {"format": 1, "time": datetime.now(UTC), "lesson": lesson, "event": kind}
        self.events.append(Event.model_validate(stamp | details))
        return self._journal.record(lesson, kind, **details)


def _last_reset(family: Family, folder: Path) -> datetime:
    """A reset leaves the journal alone, but its backup is named after the local time."""
    times = [datetime.min.replace(tzinfo=UTC)]
    name = re.compile(rf"{re.escape(family.id)}-(\d{{8}}-\d{{6}})-\d+(\.ipynb)?")
    with suppress(OSError):
        for found in filter(None, (name.fullmatch(p.name) for p in (folder / BACKUPS).iterdir())):
            with suppress(ValueError, OverflowError, OSError):
                times.append(datetime.strptime(found[1], "%Y%m%d-%H%M%S").astimezone())
    # After a move to an earlier time zone, a reset can seem to be still to come.
    return max(time for time in times if time <= datetime.now(UTC))
