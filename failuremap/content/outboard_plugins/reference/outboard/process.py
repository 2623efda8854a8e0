"""One child process, from its start to its end."""

import subprocess
import sys
import tempfile
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from . import guest

LINES_KEPT = 20
FLAGS = ("-I", "-S", "-u", "-X", "utf8")


class Process:
    def __init__(self) -> None:
        program = Path(guest.__file__).read_text(encoding="utf-8")
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115
        self._child = subprocess.Popen(
            [sys.executable, *FLAGS, "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
        )
        self._requests = cast(IO[bytes], self._child.stdin)
        self._replies = cast(IO[bytes], self._child.stdout)

    def send(self, line: bytes) -> None:
        with suppress(OSError):  # If the child has ended, `receive` will say so.
            self._requests.write(line)
            self._requests.flush()

    def receive(self) -> bytes:
        """The next reply, or nothing if the child has ended."""
        return self._replies.readline()

    def kill(self) -> None:
        self._child.kill()

    def finish(self) -> int:
        """Tell the child that no more requests will come, and wait for its exit status."""
        with suppress(OSError):
            self._requests.close()
        return self._child.wait()

    def last_lines(self) -> list[str]:
        """What a child that has ended printed last."""
        self._printed.seek(0)
        lines = deque(self._printed, LINES_KEPT)
        return [line.decode(errors="replace").rstrip("\r\n") for line in lines]

    def release(self) -> None:
        self._replies.close()
        self._printed.close()
