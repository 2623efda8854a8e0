"""Messages between the processes: a length, then marshalled plain data.

Results travel here and not on standard output, where prints could forge or garble them.
Unlike pickle, marshal runs no code when it loads.
"""

import marshal
import os
from typing import Any, BinaryIO, NoReturn

HEADER = 4


def pack(message: Any) -> bytes:
    body = marshal.dumps(message)
    return len(body).to_bytes(HEADER, "big") + body


def receive(stream: BinaryIO) -> Any:
    """The next message, or None once the other side has gone. It reads no further than that."""
    body = _read(stream, int.from_bytes(_read(stream, HEADER), "big"))
    return marshal.loads(body) if body else None


def _read(stream: BinaryIO, size: int) -> bytes:
    chunks = []
    while size and (chunk := stream.read(size)):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._owner = os.getpid()

    def take_over(self) -> None:
        """Make this process, a fork of the one that opened the channel, its owner."""
        self._owner = os.getpid()

    def send(self, *event: Any) -> None:
        """The name of an event's class in `runner.events`, and then its fields."""
        if os.getpid() != self._owner:  # The code forked, and this is its copy.
            os._exit(0)
        data = pack(event)
        while data:
            data = data[os.write(self._descriptor, data) :]

    def stop(self, kind: str, message: str) -> NoReturn:
        """End the job at once. An exception would not do: a bare `except` swallows it."""
        self.send("Stopped", (kind, message))
        os._exit(1)
