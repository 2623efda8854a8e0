"""What was asked for, how far it has got, and what happened."""

from typing import NamedTuple

from .agenda import Timer

DONE, FAILED, TIMED_OUT, CANCELLED = "done", "failed", "timed out", "cancelled"


class SchedulerError(Exception):
    """A command that cannot be carried out. It has changed nothing."""


class Job(NamedTuple):
    """A request. The first `fails` tries of it go wrong, and a lower `priority` goes first."""

    name: str
    pool: str
    takes: int
    priority: int = 5
    limit: int | None = None
    tries: int = 1
    fails: int = 0
    after: tuple[str, ...] = ()

    def check(self) -> None:
        """Refuse figures that make no sense."""
        if self.takes < 1:
            raise SchedulerError(f"{self.name} must take a minute or more")
        if self.limit is not None and self.limit < 1:
            raise SchedulerError(f"{self.name} needs a limit of a minute or more")
        if self.tries < 1:
            raise SchedulerError(f"{self.name} needs at least one try")


class Run:
    """One try of a job. It has no `end` or `outcome` while it lasts."""

    def __init__(self, name: str, pool: str, worker: int, start: int) -> None:
        self.name = name
        self.pool = pool
        self.worker = worker
        self.start = start
        self.end: int | None = None
        self.outcome: str | None = None

    def __repr__(self) -> str:
        return f"<{self.name} on {self.place} from {self.start} to {self.end}: {self.outcome}>"

    @property
    def place(self) -> str:
        """The pool and the worker, as in `db/2`."""
        return f"{self.pool}/{self.worker}"

    def close(self, minute: int, outcome: str) -> None:
        """Note how and when the run ended."""
        self.end = minute
        self.outcome = outcome


class Ticket(NamedTuple):
    """A task's place in a backlog."""

    priority: int
    number: int
    task: "Task"


class Task:
    """A job inside the scheduler. `number` is its place in the order of arrival."""

    def __init__(self, job: Job, number: int) -> None:
        self.job = job
        self.name = job.name
        self.number = number
        self.priority = job.priority
        self.tried = 0
        self.run: Run | None = None
        self.timers: list[Timer] = []
        self.result: str | None = None

    def __repr__(self) -> str:
        return f"<task {self.name}>"

    def ticket(self) -> Ticket:
        """The place that is due to it."""
        return Ticket(self.priority, self.number, self)

    @property
    def is_over(self) -> bool:
        """Whether it will never run again."""
        return self.result is not None

    @property
    def may_retry(self) -> bool:
        """Whether any tries are left."""
        return self.tried < self.job.tries

    @property
    def pause(self) -> int:
        """The minutes before the next try. They double each time."""
        return 1 << (self.tried - 1)

    @property
    def prospect(self) -> str:
        """How the current try ends if nothing stops it."""
        return FAILED if self.tried <= self.job.fails else DONE
