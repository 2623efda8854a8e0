"""What the parent process does for the other back end: gather events, and hold the limits."""

import marshal
import math
from types import FrameType
from typing import Any, NoReturn

from failuremap.browser.runner.event_loop import spin
from failuremap.browser.runner.halting import Brake, Halt, can_halt
from failuremap.model import Fault
from failuremap.runner.child.wire import Channel
from failuremap.runner.events import Stopped, decode
from failuremap.runner.job import MOST_BYTES_RECEIVED, TOO_MUCH_DATA, Job, Transcript

# Python is up to three times slower in a browser.
PACE = 1 / 3

_SECONDS_TO_TIDY_UP = 1.0  # Unloading a program runs its finalisers, which may never end.
_SECONDS_TO_UNWIND = 0.1  # Then whatever has caught the halt is halted too.


class Monitor(Channel):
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
        self.transcript.seconds = self._alarm.allow(_SECONDS_TO_TIDY_UP)

    def send(self, *message: Any) -> None:
        if self._is_over:
            self.brake.pull()
        data = marshal.dumps(message)
        event = decode(marshal.loads(data))
        progressed = self.transcript.add(event, self._alarm.used)
        self._is_over = isinstance(event, Stopped)
        self._received += len(data)
        if self._received > MOST_BYTES_RECEIVED:
            self._halt(TOO_MUCH_DATA)
        if progressed and self._job.is_over_budget(self._alarm.allowWork(self._job.limits.seconds)):
            self._is_over = True
            raise Halt

    def stop(self, kind: str, message: str) -> NoReturn:
        self._halt(Fault(kind, message))  # type: ignore[arg-type]

    def end_process(self, status: int) -> NoReturn:
        if not self._is_over:
            self.transcript.crash(status)
        self._halt()

    def when_due(self, frame: FrameType | None) -> None:
        if can_halt(frame):
            self._halt(self._job.timeout)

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

    def _halt(self, fault: Fault | None = None) -> NoReturn:
        if fault and not self._is_over:
            self.transcript.stop(fault)
        self._is_over = True
        self._alarm.allow(_SECONDS_TO_UNWIND)
        self.brake.pull()
