"""Reading a pipe with a time limit. `read` gives None if nothing came, and no bytes at the end."""

import os
import queue
import selectors
import threading
from typing import IO

from failuremap.runner.child.wire import receive

_CHUNK = 65_536


class Ended(Exception):
    """A forked child is gone. `clean` says that its helper can be used again."""

    def __init__(self, status: int, clean: bool) -> None:
        self.status, self.clean = status, clean


class PolledPipe:
    """Where there is fork, jobs are so short that waking a second thread would slow them.

    The helper `reports` a child's end on a pipe that the child does not have, and so cannot forge.
    """

    def __init__(self, pipe: IO[bytes], reports: int) -> None:
        self._pipe, self._reports = pipe, os.fdopen(reports, "rb", buffering=0, closefd=False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(pipe, selectors.EVENT_READ)
        self._selector.register(self._reports, selectors.EVENT_READ)

    def read(self, wait: float) -> bytes | None:
        if not (ready := self._ready(wait)):
            return None
        if self._pipe in ready or self._pipe in self._ready(0):
            return os.read(self._pipe.fileno(), _CHUNK)
        if report := receive(self._reports):
            raise Ended(*report)
        return b""

    def _ready(self, wait: float) -> list[object]:
        return [key.fileobj for key, _ in self._selector.select(wait)]

    def close(self) -> None:
        self._selector.close()
        self._pipe.close()


class ThreadedPipe:
    """Windows cannot wait on a pipe with a time limit, so a thread does the reading."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._pump, args=(pipe,), daemon=True).start()

    def _pump(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), _CHUNK):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def read(self, wait: float) -> bytes | None:
        try:
            return self._chunks.get(timeout=wait)
        except queue.Empty:
            return None

    def close(self) -> None:
        """The thread closes the pipe, once the other side has."""
