"""A time limit for the code of a notebook's own cells, since nothing can interrupt it."""

import builtins
import sys
from contextlib import ExitStack
from functools import partial
from traceback import walk_stack
from types import FrameType
from typing import Any

import failuremap
from failuremap.browser.runner.alarm import counting
from failuremap.browser.runner.halting import Brake
from failuremap.debugger.recording.libraries import is_library_file

ADVICE_SECONDS, MOST_SECONDS = 5.0, 20.0
_STRETCH_SECONDS = 0.1
_STILL_RUNNING = (
    "Still running. A browser cannot interrupt Python, so this code will be stopped after "
    f"{MOST_SECONDS:g} seconds; nothing is lost."
)


class TimeIsUp(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this. Its own traceback fails on a frame that was stopped between lines."""
        return [str(self)]


class Countdown:
    """It runs until it is cancelled, and counts the stretches that end in the learner's code.

    So checks, imports and downloads do not count.
    """

    def __init__(self) -> None:
        self._brake = Brake(self._time_is_up)
        self._place = ""
        self._seconds = 0.0
        self._has_advised = False
        self._undo = ExitStack()
        self._undo.callback(self._brake.release)
        self._alarm = self._undo.enter_context(counting(self._when_due, longest_gap=ADVICE_SECONDS))
        self._stretch_began = self._alarm.allow(_STRETCH_SECONDS)
        self._undo.callback(setattr, builtins, "input", builtins.input)
        vars(builtins)["input"] = partial(self._typed, builtins.input)

    def cancel(self) -> None:
        self._undo.close()

    def _typed(self, ask: Any, *prompt: Any) -> Any:
        """Someone at a debugger's prompt may take as long as they like."""
        self._alarm.due = float("inf")
        try:
            return ask(*prompt)
        finally:
            self._seconds, self._stretch_began = 0.0, self._alarm.allow(_STRETCH_SECONDS)

    def _time_is_up(self) -> TimeIsUp:
        return TimeIsUp(
            f"Stopped after {MOST_SECONDS:g} seconds, on {self._place}. Is there an endless loop?"
        )

    def _when_due(self, frame: FrameType | None) -> None:
        began, self._stretch_began = self._stretch_began, self._alarm.allow(_STRETCH_SECONDS)
        if (own := frame and _learners_frame(frame)) is None:
            return
        self._seconds += self._stretch_began - began
        if self._seconds > ADVICE_SECONDS and not self._has_advised:
            self._has_advised = True
            print(_STILL_RUNNING, file=sys.stderr, flush=True)
        if self._seconds > MOST_SECONDS:
            name, line = own.f_code.co_name, own.f_lineno or own.f_code.co_firstlineno
            self._place = f"line {line}" + f" (in {name})" * (name != "<module>")
            self._brake.pull()


def _learners_frame(innermost: FrameType) -> FrameType | None:
    """The workbook's own work, such as saving progress, is never cut short; nor is an import."""
    for frame, _ in walk_stack(innermost):
        file = frame.f_code.co_filename
        if file.startswith((*failuremap.__path__, "<frozen importlib", "on_demand.py")):
            return None
        if file != "<string>" and not is_library_file(file):
            return frame
    return None
