"""How much time a child has used. A pause, or a wait for a busy machine, is not its doing."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

TICK = 0.05
_BETWEEN_SEARCHES = 0.5  # Finding what the child has started means listing every process.


class Clock:
    """`used` counts the time in which the child computed, or slept by its own choice.

    `waited` is the time in which this process was awake to watch. `memory` includes that of
    the processes that the child has started.
    """

    def __init__(self, find_processes: Callable[[], list[psutil.Process]]) -> None:
        self.used = self.waited = 0.0
        self.memory = 0
        self._find_processes = find_processes
        self._processes: list[psutil.Process] = []
        self._cpu: float | None = None
        self._read_at = self._found_at = time.monotonic()

    def tick(self, is_running: bool) -> None:
        now = time.monotonic()
        if now < self._read_at + TICK:
            return
        watched, self._read_at = min(now - self._read_at, 3 * TICK), now
        self.waited += watched
        if not is_running:
            return
        if not self._processes or now > self._found_at + _BETWEEN_SEARCHES:
            self._processes, self._found_at = self._find_processes(), now
        self.memory = 0
        for process in self._processes:
            with suppress(psutil.Error), process.oneshot():
                self.memory += process.memory_info().rss
                if process is self._processes[0]:
                    cpu = sum(process.cpu_times()[:2])
                    computed, self._cpu = 0.0 if self._cpu is None else cpu - self._cpu, cpu
                    self.used += max(computed, watched * _is_asleep(process.status(), computed))


def _is_asleep(status: str, computed: float) -> bool:
    if sys.platform == "linux":
        return status == psutil.STATUS_SLEEPING
    # Elsewhere a sleeping process is said to be running.
    return not computed and status != psutil.STATUS_STOPPED
