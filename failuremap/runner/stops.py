"""When a job is stopped, and in what words. Both back ends go by this."""

from failuremap.model import Fault, Limits
from failuremap.runner.events import Answered, Event, Loaded, Stepped, Tested

MOST_BYTES_RECEIVED = 64 * 2**20
SECONDS_TO_TIDY_UP = 1.0  # Unloading a program runs its finalisers, which may never end.
TOO_MUCH_DATA = Fault("output", "returned far more data than can be compared.")

_SECONDS_TO_RECORD = 8.0  # Recording slows a program, so for this long each step renews its time.


def is_progress(event: Event, seconds_used: float) -> bool:
    """Whether the time limit starts again."""
    if isinstance(event, Stepped):
        return seconds_used < _SECONDS_TO_RECORD
    return isinstance(event, Answered | Loaded | Tested)


def timed_out(limits: Limits) -> Fault:
    return Fault(
        "timeout",
        f"timed out: it was still running after {limits.seconds:g} s. Is there an endless "
        "loop, or work that grows much faster than the input?",
    )


def ended_itself(exit_code: int | None) -> Fault:
    return Fault(
        "crash", f"ended its own process (exit status {exit_code}) without giving a result."
    )
