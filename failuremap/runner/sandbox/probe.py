"""Finding out whether the sandbox holds, on a file and a loopback server made for the purpose."""

import socket
from collections.abc import Callable

from failuremap.core.scratch import scratch_folder
from failuremap.model.limits import SCRIPT_LIMITS
from failuremap.runner.events import Exited
from failuremap.runner.job import Job, RunnerUnavailable, Transcript

_SCRIPT = """
import os, _socket
for what, attempt in (
    ("read your files", lambda: open(FILE).close()),
    ("create files", lambda: open(FILE + "-new", "w").close()),
    ("empty your files", lambda: os.truncate(FILE, 0)),
    ("use the network", lambda: _socket.socket().connect(SERVER)),
):
    try:
        attempt()
    except PermissionError:
        continue
    print(what)
open("own", "w").close()
os.remove("own")
"""


def leaks(run_confined: Callable[[Job], Transcript]) -> list[str]:
    """What confined code can still do. Raises RunnerUnavailable if it cannot run at all."""
    with (
        scratch_folder() as folder,
        socket.create_server(("127.0.0.1", 0)) as server,
    ):
        (file := folder / "private").touch()
        source = f"FILE, SERVER = {str(file)!a}, {server.getsockname()}{_SCRIPT}"
        transcript = run_confined(Job("script", {"source": source}, SCRIPT_LIMITS))
    if transcript.of(Exited) != [Exited(0)]:
        raise RunnerUnavailable("Python does not work in this system's sandbox")
    return transcript.printed.splitlines()
