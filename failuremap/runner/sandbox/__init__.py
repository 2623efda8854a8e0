"""Confining a helper process, and so all that it runs, by the system's own means."""

import sys
from collections.abc import Callable
from subprocess import Popen

from failuremap.runner.sandbox.access import Access

Start = Callable[[list[str]], "Popen[bytes]"]


def start_confined(start: Start, command: list[str], access: Access) -> "Popen[bytes]":
    """Raises OSError if the system has no such means. Only `probe` shows that they work."""
    if sys.platform == "linux":
        from failuremap.runner.sandbox.linux import in_confined_thread

        return in_confined_thread(lambda: start(command), access)
    if sys.platform == "darwin":
        from failuremap.runner.sandbox.macos import confined_command

        return start(confined_command(command, access))
    raise OSError("this system has no sandbox that failuremap can use")
