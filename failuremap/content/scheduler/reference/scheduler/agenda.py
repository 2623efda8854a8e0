"""Things to be done at a later minute."""

import heapq
from collections.abc import Callable, Iterator
from itertools import count

from .heaps import in_order, is_cluttered, swept


class Timer:
    """An action and its minute. Of one minute's timers, the `late` ones go last."""

    def __init__(self, minute: int, late: bool, number: int, action: Callable[[], None]) -> None:
        self.minute = minute
        self.action = action
        self._order = (minute, late, number)

    def __lt__(self, other: "Timer") -> bool:
        return self._order < other._order


class Agenda:
    """Timers, by minute and then in the order in which they were set."""

    def __init__(self) -> None:
        self._timers: list[Timer] = []
        self._pending: set[Timer] = set()
        self._numbers = count()

    def __len__(self) -> int:
        return len(self._pending)

    def __contains__(self, timer: object) -> bool:
        return timer in self._pending

    def set(self, minute: int, action: Callable[[], None], late: bool = False) -> Timer:
        """Make a timer, and return it so that it can be cancelled."""
        timer = Timer(minute, late, next(self._numbers), action)
        heapq.heappush(self._timers, timer)
        self._pending.add(timer)
        return timer

    def cancel(self, timer: Timer) -> None:
        """It does no harm to cancel a timer that has gone off."""
        self._pending.discard(timer)
        if is_cluttered(self._timers, len(self)):
            self._timers[:] = swept(self._timers, self.__contains__)

    def until(self, minute: float) -> Iterator[Timer]:
        """Yield each timer up to and including that minute, once."""
        for timer in in_order(self._timers, self.__contains__, lambda t: t.minute <= minute):
            self._pending.remove(timer)
            yield timer
