"""Standard streams for the code being run: counted, bounded and passed on as they are written."""

import builtins
import io
import os
import sys
from typing import Any, NoReturn

from failuremap.running.child.wire import Channel


class Streams:
    def __init__(self, channel: Channel) -> None:
        self.quiet = False
        self.limit = 0
        self._channel = channel
        self._written = 0
        self._files = self._open(1), self._open(2)

    def install(self, limit: int) -> None:
        self.limit = limit
        sys.stdout = sys.__stdout__ = self._files[0]  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = self._files[1]  # type: ignore[misc]

    def _open(self, descriptor: int) -> "io.TextIOWrapper[Any]":
        sink: Any = _Sink(self, descriptor)
        return io.TextIOWrapper(sink, "utf-8", "backslashreplace", "\n", write_through=True)

    def buffer_stdout(self) -> None:
        """As an interpreter does when its output is not a terminal."""
        self._files[0].reconfigure(write_through=False)

    def renew_allowance(self) -> None:
        self._written = 0

    def write(self, descriptor: int, data: bytes, event: str = "print") -> None:
        room = self.limit - self._written
        self._written += len(data)
        if not self.quiet:
            self._channel.send(event, descriptor, data[:room])
        if self._written > self.limit:
            self._channel.stop(
                "output", f"printed more than {self.limit:,} bytes. Is a print in an endless loop?"
            )

    def collect_low_level_output(self) -> None:
        """Pass on what went straight to descriptors 1 and 2, which are files here."""
        for descriptor in (1, 2):
            try:
                if os.fstat(descriptor).st_size:
                    os.lseek(descriptor, 0, os.SEEK_SET)
                    self.write(descriptor, os.read(descriptor, self.limit + 1), "raw")
            except OSError:  # The code closed it.
                continue

    def refuse_input(self) -> None:
        def ask(*_args: Any, **_kwargs: Any) -> NoReturn:
            self._channel.stop(
                "input",
                "waited for typing, with input() or breakpoint(). Nobody can type during a check: "
                "take everything from the arguments of solve.",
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
