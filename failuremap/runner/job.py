"""The interface through which all code is run."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, TypeVar

from failuremap.core.backend import backend
from failuremap.core.errors import InputError
from failuremap.model import Fault, Limits
from failuremap.runner.events import Event

Kind = TypeVar("Kind")


class RunnerUnavailable(InputError):
    """The code could not be run. This says nothing about the code."""

    def __init__(self, cause: object) -> None:
        super().__init__(
            f"Could not start Python to run the code ({cause}). Try failuremap doctor."
        )


class Series:
    """Jobs in turn that may share a process, as far as they differ only in their inputs.

    It is a saving that a back end is free to ignore. What is found this way must be confirmed by
    a job outside the series.
    """

    def __init__(self) -> None:
        self.kept: list[tuple[Job, Any]] = []  # The back end's processes, each after its job.

    def close(self) -> None:
        while self.kept:
            self.kept.pop()[1].close()


@dataclass(frozen=True)
class Job:
    """`kind` names a function in `execution.jobs.JOBS`, and `content` is plain data for it.

    Once the job has used `budget` seconds, it ends after the case that is under way.
    """

    kind: str
    content: dict[str, Any]
    limits: Limits
    budget: float | None = None
    hash_seed: int = 0
    needs: tuple[str, ...] = ()
    series: Series | None = None


@dataclass
class Transcript:
    """What a job reported and, if it did not reach its end, why."""

    events: list[Event] = field(default_factory=list)
    fault: Fault | None = None
    exit_code: int | None = None
    seconds: float = 0.0  # The code's own time, roughly.

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.events if isinstance(event, kind)]


class Runner(Protocol):
    def run(self, job: Job) -> Transcript:
        """Do one job under its limits. No state may reach the next, outside its series."""

    def close(self) -> None:
        """Give back whatever was kept ready."""


@cache
def runner() -> Runner:
    return backend().runner()
