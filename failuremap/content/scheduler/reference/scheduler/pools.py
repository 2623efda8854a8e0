"""Groups of like workers. A group of them is kept as a number, with bit 3 set for worker 3."""

import logging
from collections.abc import Iterator

from .backlog import Backlog
from .jobs import Task

log = logging.getLogger(__name__)


def _up_to(worker: int) -> int:
    return (2 << worker) - 2


class Pool:
    """Workers numbered from 1 to `size`, and the tasks that wait for them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.size = 0
        self.backlog = Backlog()
        self._idle = 0
        self._leaving = 0

    def __repr__(self) -> str:
        return f"<pool {self.name}: {self._idle.bit_count()} idle, {len(self.backlog)} waiting>"

    def resize(self, size: int) -> None:
        """Take on or let go of workers. One that is busy ends its run first."""
        log.info("%s goes from %d to %d workers", self.name, self.size, size)
        change = self._take_on if size > self.size else self._let_go
        change(_up_to(size) ^ _up_to(self.size))
        self.size = size

    def offer(self, task: Task) -> bool:
        """Queue a task. True if that may give a worker something to do."""
        self.backlog.put(task)
        return len(self.backlog) == 1 and self._idle > 0

    def release(self, worker: int) -> bool:
        """A worker has ended its run. True if that may let a task start."""
        was_full, bit = not self._idle, 1 << worker
        self._idle |= bit & ~self._leaving
        self._leaving &= ~bit
        return was_full and len(self.backlog) > 0

    def assignments(self) -> Iterator[tuple[int, Task]]:
        """Pair idle workers with waiting tasks, for as long as there are both."""
        while self._idle and self.backlog:
            others = self._idle & (self._idle - 1)
            worker = (self._idle - others).bit_length() - 1
            self._idle = others
            yield worker, self.backlog.take()

    def _take_on(self, workers: int) -> None:
        self._idle |= workers & ~self._leaving
        self._leaving &= self._leaving ^ workers

    def _let_go(self, workers: int) -> None:
        self._leaving ^= workers & ~self._idle
        self._idle &= ~workers
