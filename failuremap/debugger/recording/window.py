"""Recording a run of any length in bounded memory, by keeping only its end."""

from collections import deque
from typing import NamedTuple

from failuremap.debugger.recording.events import Event
from failuremap.debugger.recording.recorder import MOST_STEPS, MOST_WORK, Discover, Recorder
from failuremap.debugger.recording.text import error_text

_SEGMENTS = 5
_SEGMENT_STEPS = MOST_STEPS // _SEGMENTS
_SEGMENT_ITEMS = 200_000
_LASTING = {"file", "function", "note"}


class _Segment(NamedTuple):
    """`state` sets up all that was there before `events`."""

    steps_before: int
    state: list[Event]
    events: list[Event]


class Window(Recorder):
    """Enter it once, and then read `events`."""

    def __init__(self, discover: Discover, start: str = "") -> None:
        super().__init__({}, len, discover=discover, start=start)
        self._segments = deque([_Segment(0, [], [])])
        self._lasting: list[Event] = []
        self._look_at = 0
        self._most_steps = self._most_work = float("inf")

    @property
    def has_steps(self) -> bool:
        return self._steps > 0

    def stop_after(self, steps: int, reason: str) -> None:
        """From here on nothing is forgotten, and so there must be an end."""
        self._most_steps, self._why_no_more = self._steps + steps, reason
        self._most_work = self._heap.work + MOST_WORK

    def mark_failure(self, error: BaseException) -> None:
        """The viewer opens here, and no amount of tidying up pushes it out of the window."""
        self._emit(("failed", error_text(error)))
        self.stop_after(_SEGMENT_STEPS, f"only {_SEGMENT_STEPS:,} steps are kept after a failure")

    def events(self) -> list[Event]:
        skipped, state, _ = self._segments[0]
        kept = [event for segment in self._segments for event in segment.events]
        start = [("skipped", skipped)] if skipped else []
        return [*self._lasting, *start, *state, *kept, *self._events]

    def _flush(self) -> None:
        if self._steps < self._look_at:
            return
        last, heap = self._segments[-1], self._heap
        steps = self._steps - last.steps_before
        if (
            steps < _SEGMENT_STEPS
            and heap.items_written < _SEGMENT_ITEMS
            and not self.output.is_filling
        ):
            self._look_at = self._steps + min(_SEGMENT_STEPS - steps, 8)
            return
        is_before_line = self._events and self._events[-1][::3] == ("step", "line")
        if is_before_line and self._most_steps == float("inf"):
            last.events.extend(self._events)
            self._events.clear()
            self._segments.append(_Segment(self._steps, list(self._state()), []))
            heap.items_written = self.output.characters = 0
            if len(self._segments) > _SEGMENTS + 1:
                forgotten = self._segments.popleft().events
                self._lasting += [event for event in forgotten if event[0] in _LASTING]
