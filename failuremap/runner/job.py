"""The interface through which all code is run."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, TypeVar

from failuremap.core.backend import backend
from failuremap.core.errors import InputError
from failuremap.model import Fault, Limits
from failuremap.runner.events import Answered, Event, Loaded, Output, Stepped, Stopped, Tested

Kind = TypeVar("Kind")

MOST_BYTES_RECEIVED = 64 * 2**20
TOO_MUCH_DATA = Fault("output", "returned far more data than can be compared.")

_SECONDS_TO_RECORD = 8.0  # Recording slows a program, so for this long each step renews its time.


class RunnerUnavailable(InputError):
    """The code could not be run. This says nothing about the code."""

    def __init__(self, cause: object) -> None:
        self.cause = cause
        super().__init__(
            f"Could not start Python to run the code ({cause}). Try failuremap doctor."
        )


@dataclass(frozen=True)
class Job:
    """`kind` names a function in `child.jobs.JOBS`, and `content` is plain data for it.

    Once the job has used `budget` seconds, it ends after the case that is under way. Confined,
    it can import only the packages in `needs`, and start only the programs in the folders `tools`.
    """

    kind: str
    content: dict[str, Any]
    limits: Limits
    budget: float | None = None
    hash_seed: int = 0
    needs: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()

    def is_over_budget(self, seconds: float) -> bool:
        return self.budget is not None and seconds > self.budget

    @property
    def timeout(self) -> Fault:
        return Fault(
            "timeout",
            f"timed out: it was still running after {self.limits.seconds:g} s. Is there an "
            "endless loop, or work that grows much faster than the input?",
        )


@dataclass
class Transcript:
    """What a job reported and, if it did not reach its end, why."""

    events: list[Event] = field(default_factory=list)
    fault: Fault | None = None
    exit_code: int | None = None
    seconds: float = 0.0  # The code's own time, roughly.

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def printed(self) -> str:
        return b"".join(event.data for event in self.of(Output)).decode("utf-8", "replace")

    def add(self, event: Event, seconds_used: float) -> bool:
        """Say whether the event is progress, after which the time limit starts again."""
        if isinstance(event, Stopped):
            self.stop(Fault(*event.fault))  # type: ignore[arg-type]
            return False
        self.events.append(event)
        if isinstance(event, Stepped):
            return seconds_used < _SECONDS_TO_RECORD
        return isinstance(event, Answered | Loaded | Tested)

    def stop(self, fault: Fault) -> None:
        """The first fault is the cause of any other."""
        self.fault = self.fault or fault

    def crash(self, exit_code: int | None) -> None:
        self.exit_code = exit_code
        message = f"ended its own process (exit status {exit_code}) without giving a result."
        self.stop(Fault("crash", message))


class Runner(Protocol):
    def run(self, job: Job) -> Transcript:
        """Do one job under its limits. No state may reach the next."""

    def why_not_confined(self) -> str:
        """Empty if a probe has shown that jobs cannot reach the user's files or the network."""

    def close(self) -> None:
        """Give back whatever was kept ready."""


@cache
def runner() -> Runner:
    return backend().runner()
