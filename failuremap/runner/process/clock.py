"""How much time a child has used. A pause, or a wait for a busy machine, is not its doing."""

import sys
import time
from contextlib import suppress

import psutil

TICK = 0.05


class Clock:
    """`used` counts the time in which the child computed, or slept by its own choice.

    `waited` is the time in which this process was awake to watch.
    """

    def __init__(self) -> None:
        self.used = self.waited = 0.0
        self.memory = 0
        self._cpu: float | None = None
        self._read_at = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() >= self._read_at + TICK

    def read(self, pid: int | None) -> None:
        now = time.monotonic()
        watched, self._read_at = min(now - self._read_at, 3 * TICK), now
        self.waited += watched
        if pid is None:
            return
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                self.memory = process.memory_info().rss
            computed = 0.0 if self._cpu is None else cpu - self._cpu
            self._cpu = cpu
            self.used += max(computed, watched * _is_asleep(status, computed))


def _is_asleep(status: str, computed: float) -> bool:
    if sys.platform == "linux":
        return status == psutil.STATUS_SLEEPING
    # Elsewhere a sleeping process is said to be running.
    return not computed and status != psutil.STATUS_STOPPED
