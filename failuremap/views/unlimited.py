"""Help with code that runs in the kernel itself, where no limit can stop it."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Timer, get_ident
from typing import Any, Protocol

from failuremap.host import IN_BROWSER

_PATIENCE_SECONDS = 5.0
_STILL_RUNNING = (
    "Still running. If this is an endless loop, choose Kernel ▸ Interrupt Kernel (the ■ button); "
    "nothing is lost."
)
# Where `input`, pdb and JupyterLab's debugger wait for the learner.
_WAITING_IN = {"raw_input", "do_wait_suspend"}


class Pending(Protocol):
    def cancel(self) -> None: ...


def interrupt_advice() -> Pending:
    """Unless it is cancelled in time, it says how to stop the calling thread's code.

    In a browser nobody can, so there it goes on to stop the code itself.
    """
    if IN_BROWSER:
        from failuremap.runners.in_process.countdown import Countdown

        return Countdown()
    thread = get_ident()

    def advise() -> None:
        stack = traceback.walk_stack(sys._current_frames().get(thread))
        if not any(frame.f_code.co_name in _WAITING_IN for frame, _ in stack):
            print(_STILL_RUNNING, file=sys.stderr, flush=True)

    timer = Timer(_PATIENCE_SECONDS, advise)
    timer.daemon = True
    timer.start()
    return timer


@contextmanager
def advising_interrupt() -> Iterator[None]:
    timer = interrupt_advice()
    try:
        yield
    finally:
        timer.cancel()


@cache
def make_breakpoint_stop(shell: Any) -> None:
    """In a kernel, `breakpoint()` does nothing while JupyterLab's debugger is off."""
    if not hasattr(shell, "kernel"):
        return

    def stop(*args: Any, **keywords: Any) -> None:
        if getattr(getattr(shell.kernel, "debugger", None), "is_started", False):
            sys.modules["pydevd"].settrace(
                trace_only_current_thread=True, stop_at_frame=sys._getframe(1)
            )
        else:
            shell.debugger_cls().set_trace(sys._getframe(1))

    sys.breakpointhook = stop
