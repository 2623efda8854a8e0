"""What the parent process does for the other back end: gather events, and hold the limits."""

import marshal
import math
from types import FrameType
from typing import Any, NoReturn

from failuremap.browser.runner.event_loop import spin
from failuremap.browser.runner.halting import Brake, Halt, can_halt
from failuremap.model import Fault
from failuremap.runner import stops
from failuremap.runner.child.wire import Channel
from failuremap.runner.events import Stopped, decode
from failuremap.runner.job import Job, Transcript

# Python is up to three times slower in a browser.
PACE = 1 / 3

_SECONDS_TO_UNWIND = 0.1  # Then whatever has caught the halt is halted too.


class Watch(Channel):
    """Its seconds are those of the job's limits: `PACE` of them to a real one."""

    def __init__(self, job: Job) -> None:
        self.brake = Brake()
        self.transcript = Transcript()
        self._job = job
        self._alarm: Any = None
        self._received = 0
        self._is_over = False

    def start(self, alarm: Any) -> None:
        self._alarm = alarm
        alarm.allowWork(self._job.limits.seconds)

    def finish(self) -> None:
        """From now on, nothing that the code does is reported or held against it."""
        self._is_over = True
        self.transcript.seconds = self._alarm.allow(stops.SECONDS_TO_TIDY_UP)

    def send(self, *message: Any) -> None:
        if self._is_over:
            self.brake.pull()
        data = marshal.dumps(message)
        event = decode(marshal.loads(data))
        if isinstance(event, Stopped):
            self._end(Fault(*event.fault))  # type: ignore[arg-type]
            return
        self.transcript.events.append(event)
        self._received += len(data)
        if self._received > stops.MOST_BYTES_RECEIVED:
            self._halt(stops.TOO_MUCH_DATA)
        if stops.is_progress(event, self._alarm.used):
            used, budget = self._alarm.allowWork(self._job.limits.seconds), self._job.budget
            if budget is not None and used > budget:
                self._is_over = True
                raise Halt

    def stop(self, kind: str, message: str) -> NoReturn:
        self._halt(Fault(kind, message))  # type: ignore[arg-type]

    def end_process(self, status: int) -> NoReturn:
        if not self._is_over:
            self.transcript.exit_code = status
        self._halt(stops.ended_itself(status))

    def when_due(self, frame: FrameType | None) -> None:
        if can_halt(frame):
            self._halt(stops.timed_out(self._job.limits))

    def sleep(self, seconds: float | None) -> None:
        """Sleep is no slower in a browser, so it counts in full. None is for ever."""
        if seconds is not None and seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if seconds != 0:
            self._alarm.read()
            self._alarm.pace = 1
            try:
                spin(math.inf if seconds is None else seconds)
            finally:
                self._alarm.read()
                self._alarm.pace = PACE

    def _end(self, fault: Fault) -> None:
        if not self._is_over:
            self.transcript.fault, self._is_over = fault, True

    def _halt(self, fault: Fault) -> NoReturn:
        self._end(fault)
        self._alarm.allow(_SECONDS_TO_UNWIND)
        self.brake.pull()
