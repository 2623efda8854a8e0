"""Advice for code that runs long in the kernel itself, where no limit can stop it."""

import sys
import traceback
from threading import Timer, get_ident

_PATIENCE_SECONDS = 5.0
_STILL_RUNNING = (
    "Still running. If this is an endless loop, choose Kernel ▸ Interrupt Kernel (the ■ button); "
    "nothing is lost."
)
# Where `input`, pdb and JupyterLab's debugger wait for the learner.
_WAITING_IN = {"raw_input", "do_wait_suspend"}


def interrupt_advice() -> Timer:
    """Unless it is cancelled in time, it says how to stop the calling thread's code."""
    thread = get_ident()

    def advise() -> None:
        stack = traceback.walk_stack(sys._current_frames().get(thread))
        if not any(frame.f_code.co_name in _WAITING_IN for frame, _ in stack):
            print(_STILL_RUNNING, file=sys.stderr, flush=True)

    timer = Timer(_PATIENCE_SECONDS, advise)
    timer.daemon = True
    timer.start()
    return timer
