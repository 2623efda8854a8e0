"""Each job in a fresh child process, watched from outside."""

import atexit
import os
from dataclasses import replace
from threading import Lock
from typing import Any

from failuremap.core.errors import InputError
from failuremap.model import Fault
from failuremap.runner import stops
from failuremap.runner.events import Done, Ended, Started, Stopped
from failuremap.runner.job import Job, RunnerUnavailable, Transcript
from failuremap.runner.parallel import stop_if_abandoned
from failuremap.runner.process.clock import TICK, Clock
from failuremap.runner.process.helper import Gone, Helper, Setup
from failuremap.runner.process.preloading import modules_for
from failuremap.runner.process.spares import Spares

USE_FORK = hasattr(os, "fork")

_LONGEST_WAIT = 120.0
_MOST_IDLE = 8 * (os.cpu_count() or 1) + 16


class ProcessRunner:
    def __init__(self) -> None:
        self._idle: list[Helper] = []
        self._spares = Spares()
        self._lock = Lock()
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):  # A forked copy of this process must not share pipes.
            os.register_at_fork(after_in_child=self._idle.clear)
            os.register_at_fork(after_in_child=self._spares.forget)

    def run(self, job: Job) -> Transcript:
        setup = Setup(USE_FORK, job.hash_seed, job.needs)
        ready = self._take(setup) if setup.fork else _resume(job) or self._spares.take(setup)
        # One that was waiting may have ended meanwhile.
        transcript = (ready and self._run_on(ready, job)) or self._run_on(_start(setup), job)
        if transcript is None:
            raise RunnerUnavailable("it ended at once")
        if not setup.fork:
            self._spares.replenish(setup, modules_for(_message(job)))
        return transcript

    def close(self) -> None:
        with self._lock:
            helpers, self._idle[:] = list(self._idle), []
        helpers += self._spares.take_all()
        for helper in helpers:  # They all tidy up at once.
            helper.dismiss()
        for helper in helpers:
            helper.close()

    def _run_on(self, helper: Helper, job: Job) -> Transcript | None:
        """None if the helper ended before it began the job."""
        transcript, reusable = Transcript(), False
        try:
            helper.send(_message(job))
            reusable = _follow(helper, job, transcript)
        except Gone:
            if helper.child is None:
                return None
            _note_sudden_end(transcript, helper.exit_code())
        finally:
            if reusable and helper.setup.fork:
                self._keep(helper)
            elif reusable and job.series and not transcript.fault:
                job.series.kept.append((_but_for_inputs(job), helper))
            else:
                helper.close()
        return transcript

    def _take(self, setup: Setup) -> Helper | None:
        with self._lock:
            helper = next((idle for idle in reversed(self._idle) if idle.setup == setup), None)
            if helper:
                self._idle.remove(helper)
            return helper

    def _keep(self, helper: Helper) -> None:
        helper.child = None
        with self._lock:
            self._idle.append(helper)
            oldest = self._idle.pop(0) if len(self._idle) > _MOST_IDLE else None
        if oldest:
            oldest.close()


def _start(setup: Setup) -> Helper:
    try:
        return Helper(setup)
    except OSError as error:
        raise RunnerUnavailable(error) from None


def _message(job: Job) -> dict[str, Any]:
    limits = {"memory": job.limits.memory, "output": job.limits.output}
    plan = {"kind": job.kind, "needs": job.needs, "in_series": job.series is not None}
    return job.content | limits | plan


def _but_for_inputs(job: Job) -> Job:
    return replace(job, content=job.content | {"inputs": ()}, budget=None)


def _resume(job: Job) -> Helper | None:
    """The helper that last ran this program in this series."""
    kept: list[tuple[Job, Helper]] = job.series.kept if job.series else []
    for at, (earlier, _) in enumerate(kept):
        if earlier == _but_for_inputs(job):
            return kept.pop(at)[1]
    return None


def _follow(helper: Helper, job: Job, transcript: Transcript) -> bool:
    """Gather events until the job ends or passes a limit; say whether the helper is still clean."""
    clock, done = Clock(), False
    case_began = last_progress = 0.0
    while True:
        stop_if_abandoned()
        progressed = False
        try:
            events = helper.events(TICK)
        except Gone:
            if done:
                return False
            raise
        for event in events:
            if isinstance(event, Started):
                helper.child, progressed = event.pid, True
            elif isinstance(event, Stopped):
                transcript.fault = Fault(*event.fault)  # type: ignore[arg-type]
            elif isinstance(event, Done):
                done = progressed = True
            elif isinstance(event, Ended):
                if not done:
                    _note_sudden_end(transcript, event.status)
                return event.clean
            else:
                transcript.events.append(event)
                progressed = progressed or stops.is_progress(event, clock.used)
        if clock.is_due():
            clock.read(None if done else helper.child)
            transcript.seconds = clock.used
        if progressed:
            if job.budget is not None and clock.used > job.budget and not done:
                return False
            case_began, last_progress = clock.used, clock.waited
        if fault := _limit_passed(helper, job, clock, case_began):
            transcript.fault = transcript.fault or fault
            return False
        if done and job.series and clock.waited - last_progress > stops.SECONDS_TO_TIDY_UP:
            return False
        if clock.waited - last_progress > _LONGEST_WAIT + 10 * job.limits.seconds:
            if helper.child is None:
                raise RunnerUnavailable("it did not answer")
            raise InputError("There is no verdict: this machine gave the code no time. Try again.")


def _limit_passed(helper: Helper, job: Job, clock: Clock, case_began: float) -> Fault | None:
    limits = job.limits
    if clock.used - case_began > limits.seconds:
        return stops.timed_out(limits)
    if helper.received > stops.MOST_BYTES_RECEIVED:
        return stops.TOO_MUCH_DATA
    if clock.memory > limits.memory:
        return Fault("memory", f"used more than {limits.memory // 2**20:,} MB of memory.")
    return None


def _note_sudden_end(transcript: Transcript, exit_code: int | None) -> None:
    transcript.exit_code = exit_code
    transcript.fault = transcript.fault or stops.ended_itself(exit_code)
