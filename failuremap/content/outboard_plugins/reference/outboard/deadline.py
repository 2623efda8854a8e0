"""A time limit for code that blocks."""

import threading
from collections.abc import Callable


class Deadline:
    """Calls `interrupt` from another thread if the `with` block lasts too long."""

    def __init__(self, seconds: float, interrupt: Callable[[], None]) -> None:
        self.has_passed = False
        self._interrupt = interrupt
        self._timer = threading.Timer(seconds, self._expire)
        self._timer.daemon = True

    def __enter__(self) -> "Deadline":
        self._timer.start()
        return self

    def __exit__(self, *details: object) -> None:
        self._timer.cancel()
        self._timer.join()

    def _expire(self) -> None:
        self.has_passed = True
        self._interrupt()
