"""Loading a program, and explaining in plain words how it failed."""

import linecache
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

from failuremap.running.child.plain import printable

FILENAME = "<program>"
SCRIPT_NAME = "record_script.py"
_FRAMES_SHOWN = 8

# The fields of model.Fault, in order.
FaultFields = tuple[str, ...]


class LoadFailure(Exception):
    def __init__(self, fault: FaultFields) -> None:
        self.fault = fault


def new_module(name: str, source: str, filename: str = FILENAME) -> types.ModuleType:
    """A registered module, as dataclasses and pickle expect, whose lines tracebacks can show."""
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = filename
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return module


def compile_program(source: str, filename: str = FILENAME, flags: int = 0) -> types.CodeType:
    try:
        code: types.CodeType = compile(source, filename, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise LoadFailure(_explain_syntax(error)) from None
    return code


def load_solve(source: str, inside: dict[str, Any] | None = None) -> Callable[..., Any]:
    """Run a program as an import would, so that its `__main__` block stays out of it.

    It has a namespace of its own, unless it is to run `inside` a script's.
    """
    module = new_module("program", source)
    names = vars(module) if inside is None else inside
    code = compile_program(source)
    own_name, names["__name__"] = names["__name__"], "program"
    try:
        exec(code, names)
    except BaseException as error:
        kind, message, *rest = explain(error)
        raise LoadFailure((kind, f"stopped before solve was called: it {message}", *rest)) from None
    names["__name__"] = own_name
    solve: Callable[..., Any] | None = names.get("solve")
    if not callable(solve):
        raise LoadFailure(("missing", "defines no function named solve. Keep that name."))
    return solve


def explain(error: BaseException, *, with_traceback: bool = True) -> FaultFields:
    name = type(error).__name__
    if isinstance(error, MemoryError):
        return ("memory", "ran out of memory. Does something grow without end?")
    try:
        detail = printable(str(error)[:500])
    except Exception:
        detail = ""
    summary = f"{name}: {detail}" if detail else name
    lines = _traceback(error) + summary if with_traceback else ""
    if isinstance(error, SystemExit):
        return ("exit", "called exit() instead of returning a result.", name, lines)
    if isinstance(error, RecursionError):
        return ("error", "raised RecursionError: its recursion never reaches an end.", name, lines)
    message = f"raised {summary.rstrip('.')}."
    if type(error) is NameError:
        message += " The repair runs alone: its helpers and imports must be in the same cell."
    return ("error", message, name, lines)


def _traceback(error: BaseException) -> str:
    """Only the program's own frames, with its own line numbers."""
    frames = [
        (frame.f_code.co_name, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILENAME
    ]
    hidden = len(frames) - _FRAMES_SHOWN
    text = "Traceback (most recent call last):\n" if frames else ""
    if hidden > 0:
        text += f"  … {hidden} earlier calls\n"
    for function, line in frames[-_FRAMES_SHOWN:]:
        code = linecache.getline(FILENAME, line or 0).strip()[:200]
        text += f"  line {line}, in {function}\n    {code}\n"
    return printable(text)


def _explain_syntax(error: Exception) -> FaultFields:
    name = type(error).__name__
    if not isinstance(error, SyntaxError) or not error.lineno:
        return ("syntax", printable(f"has a syntax error: {error or name}."), name)
    code = (error.text or "").strip()[:200]
    shown = f"  line {error.lineno}\n    {code}\n{name}: {error.msg}"
    message = f"has a syntax error on line {error.lineno}: {error.msg.rstrip('.')}."
    return ("syntax", printable(message), name, printable(shown))
