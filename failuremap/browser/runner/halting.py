"""Ending code that catches every exception, without a process to kill."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NoReturn

from failuremap.debugger.recording.libraries import is_library_file

MONITORING: Any = getattr(sys, "monitoring", None)  # New in Python 3.12.
BRAKE_TOOL = 4


class Halt(KeyboardInterrupt):
    """As an interrupt, it is passed on at once by asyncio and pytest."""


class Brake:
    """Once it is pulled, the learner's code that is under way raises at every instruction, even in
    a handler. Library code still runs, so its locks and streams are put back."""

    def __init__(self, error: Callable[[], BaseException] = Halt) -> None:
        self._error = error
        self._held: list[CodeType] = []

    def pull(self) -> NoReturn:
        for frame, _ in walk_stack(sys._getframe()):
            if not is_library_file(frame.f_code.co_filename):
                self._hold(frame.f_code)
        self._raise()

    def release(self) -> None:
        while self._held:
            MONITORING.set_local_events(BRAKE_TOOL, self._held.pop(), 0)

    def _hold(self, code: CodeType) -> None:
        instruction = MONITORING.events.INSTRUCTION
        if not MONITORING.get_tool(BRAKE_TOOL):
            MONITORING.use_tool_id(BRAKE_TOOL, "failuremap")
        MONITORING.register_callback(BRAKE_TOOL, instruction, self._raise)
        self._held.append(code)
        MONITORING.set_local_events(BRAKE_TOOL, code, instruction)

    def _raise(self, *_: object) -> NoReturn:
        raise self._error()


def until_halted(work: Callable[[], object]) -> None:
    with suppress(Halt):
        next(_haltable(work))


def can_halt(frame: FrameType | None) -> bool:
    """Whether an exception here reaches `until_halted`, and leaves no import half done."""
    if frame is None or frame.f_code.co_filename.startswith("<frozen importlib"):
        return False
    return any(outer.f_code is _haltable.__code__ for outer, _ in walk_stack(frame))


def _haltable(work: Callable[[], object]) -> Iterator[object]:
    """A halted handler leaves its exception current. In a generator, that ends with the work."""
    yield work()
