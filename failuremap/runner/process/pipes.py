"""Reading a pipe with a time limit. `read` gives None if nothing came, and no bytes at the end."""

import os
import queue
import selectors
import threading
from typing import IO

_CHUNK = 65_536


class PolledPipe:
    """Where there is fork, jobs are so short that waking a second thread would slow them."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._selector = selectors.DefaultSelector()
        self._selector.register(pipe, selectors.EVENT_READ)

    def read(self, wait: float) -> bytes | None:
        return os.read(self._pipe.fileno(), _CHUNK) if self._selector.select(wait) else None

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
