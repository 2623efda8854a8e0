"""Watching a job from outside. Its code can leave a sign only in its own folder."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

SAYS_IT_RUNS = "import os; open(f'running-{os.getpid()}', 'w').close()"
SPINS = f"{SAYS_IT_RUNS}\nwhile 1: pass"


def running_child(ancestor=None):
    """The process that has run `SAYS_IT_RUNS`."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for process in psutil.Process(ancestor).children(recursive=True):
            with suppress(psutil.Error):
                if Path(process.cwd(), f"running-{process.pid}").exists():
                    return process
        time.sleep(0.02)
    raise AssertionError("The code never ran.")


def ended(pid):
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False
