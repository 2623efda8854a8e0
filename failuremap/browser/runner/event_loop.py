"""asyncio's own event loop, in place of Pyodide's.

Pyodide's loop is already running the kernel, and leaves the order of callbacks to the browser.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_asyncio: Any = asyncio  # What follows uses the hooks that asyncio keeps for other loops.


def spin(seconds: float) -> None:
    """Pyodide's `time.sleep` would let the kernel's other tasks run meanwhile."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        pass


def _wait_for_a_timer(seconds: float | None) -> None:
    if seconds is None:
        raise RuntimeError("Every task is waiting for something that no other task will do.")
    spin(seconds)


class _Loop(asyncio.BaseEventLoop):
    """With no sockets to watch, it can only wait for its timers."""

    def __init__(self, wait: Callable[[float | None], None]) -> None:
        super().__init__()
        self._selector, self.select = self, wait

    def _process_events(self, _events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


@contextmanager
def plain_event_loops(wait: Callable[[float | None], None] = _wait_for_a_timer) -> Iterator[None]:
    """Here `asyncio.run` works as in a script. `wait` is given None when no timer is left."""

    class Policy(_asyncio.events._BaseDefaultEventLoopPolicy):  # type: ignore[misc]
        def new_event_loop(self) -> _Loop:
            return _Loop(wait)

    events = _asyncio.events
    policy, loop = events._get_event_loop_policy(), events._get_running_loop()
    task = loop and asyncio.current_task()
    if task:
        _asyncio._leave_task(loop, task)
    events._set_running_loop(None)
    events._set_event_loop_policy(Policy())
    try:
        yield
    finally:
        events._set_event_loop_policy(policy)
        if (left := events._get_running_loop()) and (halted := asyncio.current_task()):
            _asyncio._leave_task(left, halted)
        events._set_running_loop(loop)
        if task:
            _asyncio._enter_task(loop, task)
