"""Noting what the program prints and logs. Both still go where they would have gone."""

import sys
from _thread import get_ident
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

from failuremap.debugger.recording.text import brief, printable

_MOST_CHARACTERS = 500_000


class Output:
    def __init__(self, note: Callable[[str, str], None]) -> None:
        self._note = note
        self._room = _MOST_CHARACTERS
        self._thread: int | None = None
        self._tees: list[_Tee] = []
        self._logging = 0
        self._message: str | None = None
        self.is_formatting = False  # The `__str__` calls that fill in a log would only be noise.

    def start(self) -> None:
        self._thread = get_ident()
        self._tees = [_Tee(name, self) for name in ("stdout", "stderr") if getattr(sys, name)]
        for tee in self._tees:
            setattr(sys, tee.stream_name, tee)

    def mute(self) -> None:
        self._thread = None

    def stop(self) -> None:
        self.mute()
        for tee in self._tees:
            if getattr(sys, tee.stream_name) is tee:
                setattr(sys, tee.stream_name, tee.stream)

    def saw(self, stream: str, text: str) -> None:
        # While a record is handled, a write is only the same message again.
        if text and self._room > 0 and not self._logging and get_ident() == self._thread:
            text = printable(text[: self._room])
            self._room -= len(text)
            self._note(stream, text if self._room > 0 else text + "\n… the rest is not recorded\n")

    def follow_logging(self, frame: FrameType) -> Any:
        """Watch a call of `logging`, if it matters. A handler of ours would change what it does."""
        name = frame.f_code.co_qualname
        if name == "Logger.callHandlers":
            self._logging, self._message = self._logging + 1, None
            frame.f_trace_lines = False
            return self._on_handling
        if name == "LogRecord.getMessage" and not self.is_formatting:
            self.is_formatting = True
            return self._on_formatting
        return None

    def _on_handling(self, frame: FrameType, event: str, _value: Any) -> Any:
        if event == "return":
            self._logging -= 1
            record = frame.f_locals["record"]
            message, self._message = self._message or _unformatted(record), None
            self.saw(str(record.levelname), message + "\n")
        return self._on_handling

    def _on_formatting(self, _frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            self.is_formatting, self._message = False, value
        return self._on_formatting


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


class _Tee:
    def __init__(self, name: str, output: Output) -> None:
        self.stream_name, self.stream, self._output = name, getattr(sys, name), output

    def write(self, text: str) -> Any:
        written = self.stream.write(text)
        if isinstance(text, str):
            self._output.saw(self.stream_name, str.__str__(text))
        return written

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "stream"), name)
