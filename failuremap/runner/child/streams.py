"""Standard streams for the code being run: counted, bounded and passed on as they are written."""

import builtins
import io
import os
import sys
from typing import Any, NoReturn

from failuremap.runner.child.wire import Channel

LOG = 0  # Stands where a descriptor would, for what was logged.
_CUT = "\n… the rest was cut\n".encode()
_MOST_PASSED_ON = 8 * 2**20


class Streams:
    """Output beyond the limit is cut. It ends a `strict` job, whose output is its result."""

    def __init__(self, channel: Channel) -> None:
        self.quiet = self.strict = False
        self._channel = channel
        self._limit = self._passed_on = 0
        self._written = [0, 0]  # Logs, and prints.
        self._files = self._open(1), self._open(2)

    def install(self, limit: int) -> None:
        self._limit = limit
        sys.stdout = sys.__stdout__ = self._files[0]  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = self._files[1]  # type: ignore[misc]

    def _open(self, descriptor: int) -> "io.TextIOWrapper[Any]":
        sink: Any = _Sink(self, descriptor)
        return io.TextIOWrapper(sink, "utf-8", "backslashreplace", "\n", write_through=True)

    def buffer_stdout(self) -> None:
        """As an interpreter does when its output is not a terminal."""
        self._files[0].reconfigure(write_through=False)

    def be_quiet(self) -> None:
        """Drop all output, at the least cost to the code."""
        self.quiet = True
        self.buffer_stdout()

    def renew_allowance(self) -> None:
        self._written = [0, 0]

    def log(self, line: str) -> None:
        self.write(LOG, line.encode("utf-8", "backslashreplace"))

    def write(self, descriptor: int, data: bytes, *, raw: bool = False) -> None:
        account = descriptor != LOG
        room = self._limit - self._written[account]
        if self.quiet or room < 0 or (self._passed_on > _MOST_PASSED_ON and not self.strict):
            return
        self._written[account] += len(data)
        self._passed_on += len(data[:room]) + 50  # Each event has a cost of its own.
        self._channel.send("Output", descriptor, data[:room], raw)
        if len(data) <= room:
            return
        if self.strict:
            message = f"printed more than {self._limit:,} bytes. Is a print in an endless loop?"
            self._channel.stop("output", message)
        self._channel.send("Output", descriptor, _CUT, raw)

    def collect_low_level_output(self) -> None:
        """Pass on what went straight to descriptors 1 and 2, which are files here."""
        for descriptor in (1, 2):
            try:
                if os.fstat(descriptor).st_size:
                    os.lseek(descriptor, 0, os.SEEK_SET)
                    self.write(descriptor, os.read(descriptor, self._limit + 1), raw=True)
            except OSError:  # The code closed it.
                continue

    def refuse_input(self) -> None:
        def ask(*_args: Any, **_kwargs: Any) -> NoReturn:
            self._channel.stop(
                "input",
                "waited for typing, with input() or breakpoint(). Nobody can type during a check: "
                "take that call out.",
            )

        builtins.input = sys.breakpointhook = ask


class _Sink(io.RawIOBase):
    def __init__(self, streams: Streams, descriptor: int) -> None:
        self._streams = streams
        self._descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        self._streams.write(self._descriptor, bytes(data))
        return len(data)
