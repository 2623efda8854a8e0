"""Making the kernel look like a new interpreter to a job. A `Snapshot` undoes all of it."""

import builtins
import io
import logging
import os
import random
import site
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Collection
from typing import NoReturn

from failuremap.browser.runner.snapshot import Snapshot, is_learners
from failuremap.debugger.recording.libraries import is_library_file

_RECURSION_LIMIT = 1_000
_ADDED_BY_IPYTHON = ("display", "get_ipython", "__IPYTHON__", "_")


def hide_the_notebook(snapshot: Snapshot, program: Collection[str], folder: str) -> None:
    """`program` has the top-level names that the job's own files must answer to."""
    for name, module in snapshot.modules.items():
        if name.partition(".")[0] in program or is_learners(module):
            del sys.modules[name]
    sys.path[:] = [entry for entry in sys.path if is_library_file(f"{entry}/")]
    sys.meta_path[:] = [h for h in sys.meta_path if not h.__module__.startswith("failuremap.")]
    if ipython := sys.modules.get("IPython"):
        for kind in ipython.InteractiveShell._walk_mro():
            snapshot.keep(kind)
            kind._instance = None
    for name in _ADDED_BY_IPYTHON:
        vars(builtins).pop(name, None)
    site.setquit()
    sys.stdin = io.StringIO()
    os.environ["TMPDIR"] = tempfile.tempdir = folder
    random.seed()
    warnings.resetwarnings()
    warnings.simplefilter("ignore", DeprecationWarning)
    warnings.simplefilter("ignore", ResourceWarning)
    logging.Logger.manager.loggerDict = {}
    vars(logging.root).update(vars(logging.RootLogger(logging.WARNING)))
    logging.disable(logging.NOTSET)


def stand_in_for_the_system(
    snapshot: Snapshot,
    end_process: Callable[[int], NoReturn],
    sleep: Callable[[float | None], None],
) -> None:
    """In place of the calls that would end or hold up the whole kernel."""

    def wait_in_vain(_condition: object, timeout: float | None = None) -> bool:
        """No other thread can fill an empty queue, or set an event."""
        sleep(timeout and max(timeout, 0))
        return False

    snapshot.keep(threading.Condition)
    threading.Condition.wait = wait_in_vain  # type: ignore[assignment,method-assign]
    sys.setrecursionlimit(_RECURSION_LIMIT + _depth())
    vars(time).update(sleep=sleep)
    vars(os).update(
        _exit=lambda status: end_process(status & 0xFF),
        abort=lambda: end_process(-6),
        kill=lambda _pid, number: end_process(-number),
    )


def _depth() -> int:
    frame, depth = sys._getframe().f_back, 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth
