"""JupyterLab, run so that Ctrl-C shuts it down in good order and without a traceback.

Jupyter sees to that itself only on a POSIX terminal, and only once it has started.
"""

import os
import signal
import sys
import time
from types import FrameType

_INTERRUPTED = 130
_SECONDS_TO_SHUT_DOWN = 15.0


class _CtrlC:
    def __init__(self) -> None:
        self._first_pressed: float | None = None

    def __call__(self, number: int, frame: FrameType | None) -> None:
        shut_down = signal.getsignal(signal.SIGTERM)
        if not callable(shut_down):  # Jupyter is still loading, so there is nothing to tidy up.
            os._exit(_INTERRUPTED)
        if self._first_pressed is None:
            self._first_pressed = time.monotonic()
            shut_down(number, frame)
        elif time.monotonic() > self._first_pressed + _SECONDS_TO_SHUT_DOWN:
            os._exit(_INTERRUPTED)


if __name__ == "__main__":
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _CtrlC())

    from jupyterlab.labapp import main

    sys.exit(main())  # type: ignore[no-untyped-call]
