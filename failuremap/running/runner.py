"""Run one job in a fresh child process under limits. All code that is run comes through here.

An edition without processes would replace `run_job` and nothing else.
"""

import atexit
import os
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from failuremap.errors import InputError
from failuremap.model import Fault
from failuremap.running.child.wire import Event
from failuremap.running.helper import Gone, Helper
from failuremap.running.limits import Limits

USE_FORK = hasattr(os, "fork")

_STARTUP_SECONDS = 60.0
_WATCH_SECONDS = 0.05
_MOST_BYTES_RECEIVED = 64 * 2**20
_PROGRESS_EVENTS = ("loaded", "result")

_idle: deque[Helper] = deque()


class RunnerUnavailable(InputError):
    """No child could be started. This says nothing about the code that was to be run."""

    def __init__(self, cause: object) -> None:
        super().__init__(
            f"Could not start Python to run the code ({cause}). Try failuremap doctor."
        )


@dataclass
class Transcript:
    """What a job reported and, if it did not reach its end, why."""

    events: list[Event] = field(default_factory=list)
    fault: Fault | None = None
    exit_code: int | None = None


def run_job(job: dict[str, Any], limits: Limits) -> Transcript:
    helper = _take_helper()
    transcript, reusable = Transcript(), False
    try:
        helper.send({**job, "memory": limits.memory, "output": limits.output})
        reusable = _follow(helper, transcript, limits)
    except Gone:
        if helper.child is None:
            raise RunnerUnavailable("it ended at once") from None
        _note_sudden_end(transcript, helper.exit_code())
    finally:
        if reusable:
            helper.child = None
            _idle.append(helper)
        else:
            helper.close()
    return transcript


def _follow(helper: Helper, transcript: Transcript, limits: Limits) -> bool:
    """Gather events until the job ends or passes a limit; say whether the helper is still clean."""
    now = time.monotonic()
    call_ends = run_ends = now + _STARTUP_SECONDS
    next_look, done = now + _WATCH_SECONDS, False
    while True:
        events = helper.events(_WATCH_SECONDS)
        now = time.monotonic()
        for event in events:
            name = event[0]
            if name == "started":
                helper.child = event[1]
                call_ends, run_ends = now + limits.seconds, now + limits.run_seconds
            elif name == "fault":
                transcript.fault = Fault(*event[1])
            elif name == "done":
                done, call_ends = True, now + _STARTUP_SECONDS
            elif name == "ended":
                if not done:
                    _note_sudden_end(transcript, event[1])
                return bool(event[2])
            else:
                transcript.events.append(event)
                if name in _PROGRESS_EVENTS:
                    call_ends = now + limits.seconds
        if now < next_look:
            continue
        next_look = now + _WATCH_SECONDS
        if now > call_ends and helper.child is None:
            raise RunnerUnavailable("it did not answer")
        if fault := _limit_passed(helper, limits, now > call_ends, now > run_ends and not done):
            transcript.fault = transcript.fault or fault
            return False


def _limit_passed(helper: Helper, limits: Limits, call_late: bool, run_late: bool) -> Fault | None:
    if call_late:
        message = f"timed out: it was still running after {limits.seconds:g} s. An endless loop?"
        return Fault("timeout", message)
    if run_late:
        message = (
            f"timed out. It may be right, but it is too slow overall: its calls together took over "
            f"{limits.run_seconds:g} s, and this one was under way."
        )
        return Fault("timeout", message)
    if helper.received > _MOST_BYTES_RECEIVED:
        return Fault("output", "returned or printed far more data than can be compared.")
    if helper.memory_in_use() > limits.memory:
        return Fault("memory", f"used more than {limits.memory // 2**20:,} MB of memory.")
    return None


def _note_sudden_end(transcript: Transcript, exit_code: int | None) -> None:
    transcript.exit_code = exit_code
    transcript.fault = transcript.fault or Fault(
        "crash", f"ended its own process (exit status {exit_code}) without giving a result."
    )


def _take_helper() -> Helper:
    while True:
        try:
            helper = _idle.pop()
        except IndexError:
            break
        if helper.alive and helper.fork == USE_FORK:
            return helper
        helper.close()
    try:
        return Helper(fork=USE_FORK)
    except OSError as error:
        raise RunnerUnavailable(error) from None


@atexit.register
def close_helpers() -> None:
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):  # A forked copy of this process must not share our pipes.
    os.register_at_fork(after_in_child=_idle.clear)
