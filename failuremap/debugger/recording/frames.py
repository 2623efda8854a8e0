"""Reading a frame's variables without changing them.

Before Python 3.13, `f_locals` refills the very dict that `locals()` gave the program. In 3.11 a
tracer's return also writes that dict back, over whatever another thread has assigned meanwhile.
"""

import sys
from functools import partial
from operator import call
from types import FrameType
from typing import Any

if sys.version_info >= (3, 12):

    def shared_dict(frame: FrameType) -> dict[str, Any]:
        return frame.f_locals

else:
    import ctypes

    _signature = ctypes.PYFUNCTYPE(None, ctypes.py_object, ctypes.c_int)
    _write_back = _signature(("PyFrame_LocalsToFast", ctypes.pythonapi))

    def shared_dict(frame: FrameType) -> dict[str, Any]:
        """Python writes back only once. Done here at once, from C, nothing can run in between."""
        both = partial(getattr, frame, "f_locals"), partial(_write_back, frame, 0)
        try:
            variables: dict[str, Any] = list(map(call, both))[0]
        except ctypes.ArgumentError:  # It wraps the only error that these arguments can give.
            raise RecursionError from None
        return variables
