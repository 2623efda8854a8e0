"""JSON values from a stream of any length: one value, JSON Lines, or the items of arrays.

It drives the standard decoder over a window of the text, and after a bad value finds the next by
its indentation. ijson would not do: it stops at the first fault, and refuses Python's NaN.
"""

import json
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import IO, Any

LARGEST_RECORD = 16_000_000
DEEPEST = 100

_CHUNK = 2**18
_LONGEST_TOKEN = 16
_MOST_FAULTS_IN_A_ROW = 100
_GAP = re.compile(r"[\s,\ufeff\x1a\x1e]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_TOO_DEEP = f"is nested more than {DEEPEST} levels deep."
_TOO_LARGE = f"the record is over {LARGEST_RECORD:,} characters long."


class Malformed(Exception):
    """Given in the place of a value that could not be read."""


def json_values(stream: IO[str]) -> Iterator[tuple[int, Any]]:
    """Each value, or a Malformed, with its line."""
    window = _Window(stream)
    in_array, damaged, faults = False, False, 0
    while character := window.next_character():
        if character == ("]" if in_array else "["):
            in_array = not in_array
            window.advance(window.position + 1)
            continue
        line, column = window.line, window.column
        try:
            value = window.decode()
        except _Lost as fault:
            yield line + fault.lines, Malformed(fault.problem)
            damaged, faults = True, faults + 1
            if faults == _MOST_FAULTS_IN_A_ROW:
                yield (
                    line,
                    Malformed(f"{faults} faults in a row: the rest of the file is not read."),
                )
                return
            if not window.skip_to_next_object(column, fault):
                return
        else:
            faults = 0
            yield line, value
    if in_array and not damaged:
        yield window.line, Malformed("the file ends before its array is closed. Is it cut short?")


def json_lines(stream: IO[str]) -> Iterator[tuple[int, Any]]:
    """Exactly one value, or a Malformed, for each line that is not blank."""
    for number, line in enumerate(iter(lambda: stream.readline(LARGEST_RECORD + 2), ""), 1):
        values = [value for _, value in islice(json_values(StringIO(line)), 2)]
        if len(values) > 1 or line.lstrip().startswith("["):
            yield number, Malformed("is not JSON Lines, which has one object on each line.")
        elif values:
            yield number, values[0]
        while line and not line.endswith("\n"):
            line = stream.readline(_CHUNK)


class _Lost(Exception):
    """The end of a value is unknown. The fault lies `lines` below its start."""

    def __init__(self, problem: str, lines: int = 0, *, is_over_limit: bool = False) -> None:
        self.problem, self.lines, self.is_over_limit = problem, lines, is_over_limit


class _Window:
    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._decoder = json.JSONDecoder()
        self._text = ""
        self.position, self.line, self.column = 0, 1, 0

    def advance(self, end: int) -> None:
        if breaks := self._text.count("\n", self.position, end):
            self.line += breaks
            self.column = end - self._text.rindex("\n", self.position, end) - 1
        else:
            self.column += end - self.position
        self.position = end

    def next_character(self) -> str:
        while True:
            gap = _GAP.match(self._text, self.position)
            assert gap
            self.advance(gap.end())
            if self.position < len(self._text) or not self._read_more():
                return self._text[self.position : self.position + 1]

    def decode(self) -> Any:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self.position)
            except json.JSONDecodeError as error:
                near_end = error.pos >= len(self._text) - _LONGEST_TOKEN
                if near_end or error.msg.startswith("Unterminated"):
                    if len(self._text) - self.position > LARGEST_RECORD:
                        raise _Lost(_TOO_LARGE, is_over_limit=True) from None
                    if self._read_more():
                        continue
                raise self._fault(error) from None
            except RecursionError:
                raise _Lost(_TOO_DEEP, is_over_limit=True) from None
            except ValueError:
                raise _Lost("holds a number with too many digits.") from None
            problem = _beyond_limits(value, self._text[self.position : end])
            self.advance(end)
            return Malformed(problem) if problem else value

    def skip_to_next_object(self, column: int, fault: _Lost) -> bool:
        """Go to the next `{` that opens a line and is indented no deeper than the bad value.

        In an array on one line, go to the next object that begins as the bad one does.
        """
        indent = min(column, 16)
        pattern = rf"\n(?:[ \t]{{0,{indent}}}|[,\[] ?)(?=\{{)"
        opening = re.match(r'\{"\w{1,40}":', self._text[self.position : self.position + 50])
        if column and opening and not fault.is_over_limit:
            pattern += rf"|\}}, ?(?={re.escape(opening[0])})"
        search = re.compile(pattern).search
        while not (found := search(self._text, self.position)):
            end = max(self.position, len(self._text) - 64)
            self.advance(end)
            if not self._read_more():
                return False
        self.advance(found.end())
        return True

    def _read_more(self) -> bool:
        rest = self._text[self.position :]
        more = self._stream.read(max(_CHUNK, len(rest)))
        if more:
            self._text, self.position = rest + more, 0
        return bool(more)

    def _fault(self, error: json.JSONDecodeError) -> _Lost:
        before = self._text[self.position : error.pos]
        lines = before.rstrip().count("\n")
        if self._text.startswith("\0", error.pos):
            return _Lost("is not UTF-8 or UTF-16 text. Save it as UTF-8.", before.count("\n"))
        if not before:
            start = self._text[error.pos : error.pos + 20].partition("\n")[0]
            return _Lost(f"is not JSON: an object begins with {{, and this with {start!r}.")
        fields = re.findall(r'(?<!\\)"(\w{1,40})"\s*:', before[-100_000:])
        where = f" at or after field {fields[-1]}" if fields else ""
        if error.msg.startswith("Unterminated") or error.pos == len(self._text):
            return _Lost(f"the text ends inside an object{where}. Is it cut short?", lines)
        message = error.msg.removesuffix(" at")
        return _Lost(f"is not valid JSON{where}: {message[0].lower()}{message[1:]}.", lines)


def _beyond_limits(value: Any, text: str) -> str | None:
    if len(text) > LARGEST_RECORD:
        return _TOO_LARGE
    level = [value]
    for _ in range(DEEPEST + 1):
        level = [item for item in level if type(item) is dict or type(item) is list]
        if not level:
            break
        level = [
            inner for item in level for inner in (item.values() if type(item) is dict else item)
        ]
    else:
        return _TOO_DEEP
    if _SURROGATE_ESCAPE.search(text):
        try:
            json.dumps(value, ensure_ascii=False).encode("utf-8")
        except UnicodeError:
            return "holds half of a surrogate pair, which is not Unicode text."
    return None
