"""Things to be done at a later minute.

A night has many timers but few lengths of wait, and timers that wait equally long go off in the
order in which they were set. So each length has a lane, and only the lanes need a heap.
"""

import heapq
from collections.abc import Callable
from itertools import count
from operator import attrgetter

from .lanes import Lane


class Timer:
    """An action and its minute."""

    def __init__(self, minute: int, wait: int, number: int, action: Callable[[], None]) -> None:
        self.minute = minute
        self.wait = wait
        self.action = action
        self.is_pending = True
        self._order = (minute, number)

    def __repr__(self) -> str:
        return f"<timer for minute {self.minute}>"

    def __lt__(self, other: "Timer") -> bool:
        return self._order < other._order

    def cancel(self) -> None:
        """It does no harm to cancel a timer that has gone off."""
        self.is_pending = False


class Agenda:
    """Timers, by minute and then in the order in which they were set."""

    def __init__(self) -> None:
        self._reached = 0
        self._lanes: dict[int, Lane] = {}
        self._heap: list[Lane] = []
        self._numbers = count()

    def set(self, minute: int, action: Callable[[], None]) -> Timer:
        """Make a timer, and return it so that it can be cancelled."""
        timer = Timer(minute, minute - self._reached, next(self._numbers), action)
        lane = self._lanes.get(timer.wait)
        if lane is not None:
            lane.append(timer)
        else:
            self._open_lane(timer)
        return timer

    def has_due(self, minute: float) -> bool:
        """Whether a timer goes off in or before that minute."""
        while self._heap and self._heap[0].head.minute <= minute:
            if self._heap[0].head.is_pending:
                return True
            self._move_on()
        return False

    def take(self) -> Timer:
        """The timer that `has_due` has just found."""
        timer: Timer = self._heap[0].head
        timer.is_pending = False
        self._reached = timer.minute
        return timer

    def _open_lane(self, timer: Timer) -> None:
        lane = self._lanes[timer.wait] = Lane([timer], attrgetter("is_pending"))
        heapq.heappush(self._heap, lane)

    def _move_on(self) -> None:
        lane = heapq.heappop(self._heap)
        if lane.first() is None:
            self._lanes.pop(lane.tail.wait, None)
        else:
            heapq.heappush(self._heap, lane)
