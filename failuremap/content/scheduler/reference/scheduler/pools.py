"""Groups of like workers."""

import logging
from collections.abc import Iterator

from .backlog import Backlog
from .jobs import Task

log = logging.getLogger(__name__)


class Pool:
    """Workers numbered from 1 to `size`, and the tasks that wait for them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.size = 0
        self.backlog = Backlog()
        self._idle: set[int] = set()
        self._busy: set[int] = set()
        self._leaving: set[int] = set()

    def __repr__(self) -> str:
        return f"<pool {self.name}: {len(self._busy)} busy, {len(self.backlog)} waiting>"

    def resize(self, size: int) -> None:
        """Take on or let go of workers. One that is busy ends its run first."""
        log.info("%s goes from %d to %d workers", self.name, self.size, size)
        low, high = sorted((self.size, size))
        change = self._take_on if size > self.size else self._let_go
        change(set(range(low + 1, high + 1)))
        self.size = size

    def assignments(self) -> Iterator[tuple[int, Task]]:
        """Pair idle workers with waiting tasks, for as long as there are both."""
        while self._idle and self.backlog:
            worker = min(self._idle)
            self._idle.remove(worker)
            self._busy.add(worker)
            yield worker, self.backlog.take()

    def release(self, worker: int) -> None:
        """A worker has ended its run."""
        self._busy.discard(worker)
        if worker in self._leaving:
            self._leaving.remove(worker)
        else:
            self._idle.add(worker)

    def _take_on(self, workers: set[int]) -> None:
        for worker in workers:
            if worker in self._leaving:
                self._leaving.remove(worker)
            else:
                self._idle.add(worker)

    def _let_go(self, workers: set[int]) -> None:
        self._idle = self._idle - workers
        self._leaving = self._leaving | (self._busy & workers)
