"""The tasks that are ready, and wait only for a worker."""

import heapq

from .heaps import in_order, is_cluttered, swept
from .jobs import Task


class Ticket:
    """A task's place in the queue."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._order = (task.priority, task.number)

    def __lt__(self, other: "Ticket") -> bool:
        return self._order < other._order


class Backlog:
    """Tasks by priority, and then in order of arrival."""

    def __init__(self) -> None:
        self._queue: list[Ticket] = []
        self._tickets: dict[str, Ticket] = {}

    def __len__(self) -> int:
        return len(self._tickets)

    def __contains__(self, task: Task) -> bool:
        return task.name in self._tickets

    def put(self, task: Task) -> None:
        """Queue a task, or move it to the place that its priority now gives it."""
        ticket = self._tickets[task.name] = Ticket(task)
        heapq.heappush(self._queue, ticket)
        self._tidy()

    def discard(self, task: Task) -> None:
        """Take a task out, if it is here."""
        if task in self:
            del self._tickets[task.name]
            self._tidy()

    def take(self) -> Task:
        """Remove and return the first task. There must be one."""
        ticket: Ticket = next(in_order(self._queue, self._is_current))
        del self._tickets[ticket.task.name]
        return ticket.task

    def _is_current(self, ticket: Ticket) -> bool:
        return self._tickets.get(ticket.task.name) is ticket

    def _tidy(self) -> None:
        if is_cluttered(self._queue, len(self)):
            self._queue = swept(self._queue, self._is_current)
