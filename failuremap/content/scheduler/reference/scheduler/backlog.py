"""The tasks that are ready, and wait only for a worker.

Tickets mostly come in rising order, and then they join the newest lane. One that does not begins
another. Lanes of like size are merged, as in a merge sort, so there are never many.
"""

from .jobs import Task, Ticket
from .lanes import Lane

SLACK = 8


class Backlog:
    """Tasks by priority, and then in order of arrival."""

    def __init__(self) -> None:
        self._tickets: dict[str, Ticket] = {}
        self._lanes: list[Lane] = []
        self._held = 0

    def __len__(self) -> int:
        return len(self._tickets)

    def __contains__(self, task: Task) -> bool:
        return task.name in self._tickets

    def put(self, task: Task) -> None:
        """Queue a task, or move it to the place that its priority now gives it."""
        ticket = self._tickets[task.name] = task.ticket()
        self._held += 1
        if self._lanes and self._lanes[-1].tail <= ticket:
            self._lanes[-1].append(ticket)
        else:
            self._balance()
            self._lanes.append(Lane([ticket], self._is_current))
        self._tidy()

    def discard(self, task: Task) -> None:
        """Take a task out, if it is here."""
        if self._tickets.pop(task.name, None):
            self._tidy()

    def take(self) -> Task:
        """Remove and return the first task. There must be one."""
        self._lanes = [lane for lane in self._lanes if lane]
        ticket: Ticket = min(self._lanes).head
        del self._tickets[ticket.task.name]
        return ticket.task

    def _is_current(self, ticket: Ticket) -> bool:
        return self._tickets.get(ticket.task.name) is ticket

    def _balance(self) -> None:
        while len(self._lanes) > 1 and self._lanes[-2].size <= 2 * self._lanes[-1].size:
            self._merge_from(len(self._lanes) - 2)

    def _tidy(self) -> None:
        if self._held > 2 * len(self._tickets) + SLACK:
            self._merge_from(0)

    def _merge_from(self, start: int) -> None:
        kept = sorted(ticket for lane in self._lanes[start:] for ticket in lane.items())
        self._lanes[start:] = [Lane(kept, self._is_current)] if kept else []
        self._held = self._room()

    def _room(self) -> int:
        return sum(lane.size for lane in self._lanes)
