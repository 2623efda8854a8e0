"""Interpreters started ahead of need, for systems that cannot fork. None has run any program."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from failuremap.runner.process.helper import Helper, Setup

# A failing check, after the first, is three jobs in turn.
MOST_SPARES = 3


class Spares:
    """The next job is usually like the last. A spare that is not needed soon ends by itself."""

    def __init__(self) -> None:
        self._waiting: list[Helper] = []
        self._lock = Lock()

    def take(self, setup: Setup) -> Helper | None:
        with self._lock:
            spare = next((one for one in self._waiting if one.setup == setup), None)
            if spare:
                self._waiting.remove(spare)
            return spare

    def replenish(self, setup: Setup, modules: Sequence[str]) -> None:
        """Only one of another kind gives way, so that mixed jobs waste few starts."""
        if setup.hash_seed:  # There are many other seeds, and few jobs for each.
            return
        with self._lock:
            waiting = self._waiting
            unwanted = [one for one in waiting if not one.alive]
            if not unwanted and len(waiting) == MOST_SPARES:
                unwanted = [one for one in waiting if one.setup != setup][:1]
            waiting[:] = [one for one in waiting if one not in unwanted]
            with suppress(OSError):  # A job that finds no spare will meet the error, and tell.
                while len(waiting) < MOST_SPARES:
                    waiting.append(Helper(setup, modules))
        for helper in unwanted:
            helper.close()

    def take_all(self) -> list[Helper]:
        with self._lock:
            helpers, self._waiting[:] = list(self._waiting), []
        return helpers

    def forget(self) -> None:
        self._waiting.clear()
