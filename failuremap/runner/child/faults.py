"""Explaining in plain words how a program failed."""

import linecache
import traceback
from collections.abc import Collection

from failuremap.core.names import CELL_FILE, DRIVER_FILE
from failuremap.runner.child.plain import printable, steady

_FRAMES_SHOWN = 30
_LINKS_SHOWN = 4
_BY_CAUSE = "\n\nThe above exception was the direct cause of the following exception:\n\n"
_BY_CONTEXT = "\n\nDuring handling of the above exception, another exception occurred:\n\n"

# Python 3.12 and later make no call for these, so they count as the function around them.
INLINED = ("<listcomp>", "<dictcomp>", "<setcomp>")

# A back end with limits of its own adds a hint for each, under a part of the error's text.
HINTS: dict[str, str] = {}

# The fields of model.Fault, in order.
FaultFields = tuple[str, ...]


class LoadFailure(Exception):
    def __init__(self, fault: FaultFields) -> None:
        self.fault = fault


def explain(
    error: BaseException, files: Collection[str] = (CELL_FILE,), *, with_traceback: bool = True
) -> FaultFields:
    """The traceback has only the frames of `files` and of the driver."""
    name = type(error).__name__
    if isinstance(error, MemoryError):
        return ("memory", "ran out of memory. Does something grow without end?")
    lines = printable(_chain(error, files)) if with_traceback else ""
    if isinstance(error, SystemExit):
        return ("exit", "called exit() instead of returning a result.", name, lines)
    summary = _summary(error)
    message = f"raised {summary.rstrip('.')}."
    if isinstance(error, RecursionError):
        message = "raised RecursionError: its recursion never ends, or goes too deep for Python."
    if type(error) is NameError and CELL_FILE in files:
        message += " The repair runs alone: its helpers and imports must be in the same cell."
    return ("error", message + hint_for(summary), name, lines)


def hint_for(error: str) -> str:
    return next((f" {hint}" for sign, hint in HINTS.items() if sign in error), "")


def explain_syntax(error: Exception, file: str = CELL_FILE) -> FaultFields:
    name, where = type(error).__name__, "" if file == CELL_FILE else f" in {file}"
    if not isinstance(error, SyntaxError) or not error.lineno:
        return ("syntax", printable(f"has a syntax error{where}: {error or name}."), name)
    code = (error.text or "").strip()[:200]
    shown = f"  {_place(file, error.lineno)}\n    {code}\n{name}: {error.msg}"
    message = f"has a syntax error{where} on line {error.lineno}: {error.msg.rstrip('.')}."
    return ("syntax", printable(message), name, printable(shown))


def _summary(error: BaseException) -> str:
    try:
        detail = steady(str(error)[:500])
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _chain(error: BaseException, files: Collection[str]) -> str:
    """The first exception first, as Python prints them."""
    text = _traceback(error, files)
    for _ in range(_LINKS_SHOWN):
        if error.__cause__:
            error, link = error.__cause__, _BY_CAUSE
        elif error.__context__ and not error.__suppress_context__:
            error, link = error.__context__, _BY_CONTEXT
        else:
            break
        text = _traceback(error, files) + link + text
    return text


def _traceback(error: BaseException, files: Collection[str]) -> str:
    frames: list[tuple[str, int, str]] = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        file, function = frame.f_code.co_filename, frame.f_code.co_name
        if file in files or file == DRIVER_FILE:
            is_inlined = frames and function in INLINED
            frames.append((file, line or 0, frames.pop()[2] if is_inlined else function))
    hidden = len(frames) - _FRAMES_SHOWN
    text = "Traceback (most recent call last):\n" if frames else ""
    if hidden > 0:
        text += f"  … {hidden} earlier calls\n"
    for file, line, function in frames[-_FRAMES_SHOWN:]:
        code = linecache.getline(file, line).strip()[:200]
        text += f"  {_place(file, line)}, in {function}\n    {code}\n"
    return text + _summary(error)


def _place(file: str, line: int) -> str:
    return f"line {line}" if file == CELL_FILE else f'File "{file}", line {line}'
