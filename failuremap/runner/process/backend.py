"""Each job in a fresh child process, watched from outside."""

import atexit
import os
from contextlib import suppress
from threading import Lock
from typing import Any

from failuremap.core.errors import InputError
from failuremap.model import Fault
from failuremap.runner.events import Done, Started, Unavailable
from failuremap.runner.job import (
    MOST_BYTES_RECEIVED,
    TOO_MUCH_DATA,
    Job,
    RunnerUnavailable,
    Transcript,
)
from failuremap.runner.parallel import stop_if_abandoned
from failuremap.runner.process.clock import TICK, Clock
from failuremap.runner.process.helper import Gone, Helper, Setup
from failuremap.runner.process.pipes import Ended
from failuremap.runner.process.preloading import modules_for
from failuremap.runner.sandbox.access import package_paths, tool_paths
from failuremap.runner.sandbox.probe import leaks

USE_FORK = hasattr(os, "fork")
# Without fork, interpreters are started ahead. A failing check is at least three jobs in turn.
MOST_SPARES = 3

_MOST_IDLE = 8 * (os.cpu_count() or 1) + 16
_LONGEST_WAIT = 120.0


class ProcessRunner:
    def __init__(self) -> None:
        self.has_sandbox = True  # Until the probe finds otherwise.
        self._problem: str | None = None
        self._probing = Lock()
        self._idle: list[Helper] = []  # None of them has run any program itself.
        self._lock = Lock()
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):  # A forked copy of this process must not share pipes.
            os.register_at_fork(after_in_child=self._idle.clear)

    def run(self, job: Job) -> Transcript:
        self.why_not_confined()
        return self._run(job)

    def why_not_confined(self) -> str:
        """A sandbox that holds only in part is still used."""
        with self._probing:
            if self._problem is None:
                try:
                    found = " and ".join(leaks(self._run))
                    self._problem = found and f"in this system's sandbox, code can still {found}"
                except (RunnerUnavailable, OSError) as error:
                    self.has_sandbox, self._problem = False, str(getattr(error, "cause", error))
            return self._problem

    def close(self) -> None:
        self._keep_newest(0)

    def _run(self, job: Job) -> Transcript:
        setup = Setup(USE_FORK, job.hash_seed, job.needs, self._readable(job))
        ready = self._take(setup)
        try:  # One that was waiting may have ended since.
            transcript = (ready and self._run_on(ready, job)) or self._run_on(Helper(setup), job)
        except OSError as error:
            raise RunnerUnavailable(error) from None
        if transcript is None:
            raise RunnerUnavailable("Python ended at once")
        if not (setup.fork or setup.hash_seed):  # There are many other seeds, and few jobs each.
            self._start_spares(setup, modules_for(_message(job)))
        self._keep_newest(_MOST_IDLE if setup.fork else MOST_SPARES)
        return transcript

    def _readable(self, job: Job) -> tuple[str, ...] | None:
        if not self.has_sandbox:
            return None
        return package_paths(job.needs, job.content.get("module", "")) + tool_paths(job.tools)

    def _run_on(self, helper: Helper, job: Job) -> Transcript | None:
        """None if the helper ended before it began the job."""
        transcript, reusable = Transcript(), False
        try:
            helper.send(_message(job))
            _follow(helper, job, transcript)
        except Ended as end:
            reusable = end.clean
            if not transcript.of(Done):
                transcript.crash(end.status)
        except Gone:
            if not transcript.of(Started):
                return None
            if not transcript.of(Done):
                transcript.crash(helper.close())
        finally:
            if reusable:
                helper.is_busy = False
                with self._lock:
                    self._idle.append(helper)
            else:
                helper.close()
        return transcript

    def _take(self, setup: Setup) -> Helper | None:
        """The warmest of those that fork, or the spare that has had the longest to start."""
        with self._lock:
            if fitting := [helper for helper in self._idle if helper.setup == setup]:
                self._idle.remove(helper := fitting[-1 if setup.fork else 0])
                return helper
        return None

    def _start_spares(self, setup: Setup, modules: list[str]) -> None:
        """The next job is usually like the last. One that finds no spare will meet any error."""
        with self._lock, suppress(OSError):
            while len(self._idle) < MOST_SPARES or all(one.setup != setup for one in self._idle):
                self._idle.append(Helper(setup, modules))

    def _keep_newest(self, count: int) -> None:
        with self._lock:
            surplus = [self._idle.pop(0) for _ in range(len(self._idle) - count)]
        for helper in surplus:  # They all tidy up at once.
            helper.dismiss()
        for helper in surplus:
            helper.close()


def _message(job: Job) -> dict[str, Any]:
    limits = {"memory": job.limits.memory, "output": job.limits.output}
    return job.content | limits | {"kind": job.kind, "needs": job.needs}


def _follow(helper: Helper, job: Job, transcript: Transcript) -> None:
    """Gather events until the job passes a limit or ends. A forked child's end raises `Ended`."""
    clock, started, done = Clock(helper.processes), False, False
    case_began = last_progress = 0.0
    while True:
        stop_if_abandoned()
        progressed = False
        for event in helper.events(TICK):
            if isinstance(event, Unavailable) and not started:
                raise RunnerUnavailable(event.cause)
            progressed |= transcript.add(event, clock.used)
            if isinstance(event, Started) and not started:
                started = progressed = True
            elif isinstance(event, Done) and not done:
                done = progressed = True
        if done and not helper.setup.fork:
            return
        clock.tick(started)
        transcript.seconds = clock.used
        if progressed:
            if job.is_over_budget(clock.used) and not done:
                return
            case_began, last_progress = clock.used, clock.waited
        if fault := _limit_passed(helper, job, clock, case_began):
            transcript.stop(fault)
            return
        if clock.waited - last_progress > _LONGEST_WAIT + 10 * job.limits.seconds:
            if not started:
                raise RunnerUnavailable("it did not answer")
            raise InputError("There is no verdict: this machine gave the code no time. Try again.")


def _limit_passed(helper: Helper, job: Job, clock: Clock, case_began: float) -> Fault | None:
    if clock.used - case_began > job.limits.seconds:
        return job.timeout
    if helper.received > MOST_BYTES_RECEIVED:
        return TOO_MUCH_DATA
    if clock.memory > job.limits.memory:
        return Fault("memory", f"used more than {job.limits.memory // 2**20:,} MB of memory.")
    return None
