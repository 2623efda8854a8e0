"""Time, memory and stack limits inside Pyodide. `alarm.js` does the watching."""

import math
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any

SMALL_STACK = "A browser may allow fewer nested calls than Python does elsewhere."

# Pyodide has Linux's signals, on whatever system the browser runs.
_TIME, _STACK = 14, 10
_SETTINGS = ("used", "due", "pace", "longestGap", "room")
# Freeing the traceback of a much deeper recursion overflows the browser's stack.
_HIGHEST_RECURSION_LIMIT = 1_500


@cache
def alarm() -> Any:
    pyodide, run_js = import_module("pyodide_js"), import_module("pyodide.code").run_js
    source = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    made = f"new Alarm({{time: {_TIME}, stack: {_STACK}}}, engine)"
    make = run_js(f"engine => {{ {source.replace('export ', '')}; return {made}; }}")
    watching = make(pyodide._module)
    signal.signal(_STACK, _too_deep)
    pyodide.setInterruptBuffer(watching)
    _cap_the_recursion_limit()
    return watching


@contextmanager
def counting(
    when_due: Callable[[FrameType | None], None],
    *,
    longest_gap: float,
    pace: float = 1.0,
    room: float = math.inf,
) -> Iterator[Any]:
    """Count from zero, while any outer count stands still. `allow` sets the alarm that it gives.

    A page that was frozen looks like one long gap, so a gap counts for at most `longest_gap`.
    """
    watching = alarm()
    watching.read()
    outer = [getattr(watching, name) for name in _SETTINGS]
    _set(watching, [0, math.inf, pace, longest_gap, room])
    outer_handler = signal.signal(_TIME, lambda _, frame: when_due(frame))
    try:
        yield watching
    finally:
        watching.due = math.inf
        signal.signal(_TIME, outer_handler)
        watching.read()
        _set(watching, outer)


def _set(watching: Any, values: list[float]) -> None:
    for name, value in zip(_SETTINGS, values, strict=True):
        setattr(watching, name, value)


def _cap_the_recursion_limit() -> None:
    set_limit = sys.setrecursionlimit

    def set_recursion_limit(limit: int) -> None:
        set_limit(min(limit, _HIGHEST_RECURSION_LIMIT))

    vars(sys).update(setrecursionlimit=set_recursion_limit)
    set_recursion_limit(sys.getrecursionlimit())


def _too_deep(_signal: int, _frame: FrameType | None) -> None:
    raise RecursionError(SMALL_STACK)
