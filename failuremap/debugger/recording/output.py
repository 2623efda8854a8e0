"""Noting what the program prints and logs. Both still go where they would have gone."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from failuremap.debugger.recording.text import brief, printable

LOGGING = {"Logger.callHandlers", "LogRecord.getMessage"}
_MOST_CHARACTERS = 500_000


class _Logging(threading.local):
    depth = 0
    message: str | None = None
    is_formatting = False  # The `__str__` calls that fill in a log would only be noise.


class Output:
    def __init__(self, note: Callable[[str, str], None]) -> None:
        self.logging = _Logging()
        self.characters = 0
        self._note = note
        self._watched: list[tuple[Any, Any, Any]] = []

    @property
    def is_filling(self) -> bool:
        return self.characters > _MOST_CHARACTERS // 2

    def start(self) -> None:
        """The streams stay the same objects, since programs look at what they are."""
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if not any(stream is watched for watched, *_ in self._watched):
                with suppress(AttributeError, TypeError):  # None, or it takes no attributes.
                    own, ours = vars(stream).get("write"), partial(self._write, name, stream.write)
                    vars(stream)["write"] = ours
                    self._watched.append((stream, own, ours))

    def stop(self) -> None:
        while self._watched:
            stream, own, ours = self._watched.pop()
            if vars(stream).get("write") is ours:
                del vars(stream)["write"]
                vars(stream).update({"write": own} if own else {})

    def _write(self, name: str, write: Callable[[str], Any], text: str) -> Any:
        written = write(text)
        if isinstance(text, str):
            self._saw(name, str.__str__(text))
        return written

    def _saw(self, stream: str, text: str) -> None:
        room = _MOST_CHARACTERS - self.characters
        # While a record is handled, a write is only the same message again.
        if text and room > 0 and not self.logging.depth:
            self.characters += len(text)
            rest = "\n… the rest is not recorded\n" if len(text) >= room else ""
            self._note(stream, printable(text[:room]) + rest)

    def follow_logging(self, frame: FrameType) -> Any:
        """Watch one of the calls in `LOGGING`. A handler of ours would change what they do."""
        state = self.logging
        if frame.f_code.co_name == "callHandlers":
            state.depth, state.message = state.depth + 1, None
            return self._on_handling
        if state.is_formatting:
            return ignore
        state.is_formatting = True
        return self._on_formatting

    def _on_handling(self, frame: FrameType, event: str, _value: Any) -> Any:
        if event == "return":
            state, record = self.logging, frame.f_locals["record"]
            state.depth -= 1
            message, state.message = state.message or _unformatted(record), None
            self._saw(str(record.levelname), message + "\n")
        return self._on_handling

    def _on_formatting(self, _frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            self.logging.is_formatting = False
            self.logging.message = value if type(value) is str else None
        return self._on_formatting


def ignore(*_: object) -> None:
    """A tracer for one call of code that is otherwise followed."""


def _unformatted(record: Any) -> str:
    """The message of a record that no handler wrote, without calling its arguments' methods."""
    if type(record.msg) is not str:
        return brief(record.msg)
    arguments = record.args if type(record.args) is tuple else (record.args,)
    safe = tuple(a if type(a) in (str, int, float, bool) else brief(a) for a in arguments)
    try:
        return record.msg % safe if safe else record.msg
    except (TypeError, ValueError):
        return record.msg
