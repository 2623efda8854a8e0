"""A conversation with one process, in which every turn has a time limit."""

from typing import Any

from . import wire
from .deadline import Deadline
from .errors import Crashed, TimedOut
from .process import Process

SECONDS_TO_START = 30.0


class Session:
    def __init__(self, timeout: float) -> None:
        self.is_open = True
        self._timeout = timeout
        self._process = Process()
        self._exchange(b"", SECONDS_TO_START)

    def ask(self, request: bytes) -> Any:
        return wire.value_of(self._exchange(request, self._timeout))

    def close(self) -> None:
        if self.is_open:
            self._end()

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        with Deadline(seconds, self._process.kill) as deadline:
            self._process.send(request)
            reply = self._process.receive()
        if deadline.has_passed:
            self._end()
            raise TimedOut(seconds)
        if not reply:
            raise Crashed(*self._end())
        return reply

    def _end(self) -> tuple[int, list[str]]:
        self.is_open = False
        try:
            with Deadline(self._timeout, self._process.kill):
                status = self._process.finish()
            return status, self._process.last_lines()
        finally:
            self._process.release()
