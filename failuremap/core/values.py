"""Plain values: how they are compared, written down and read from a text box."""

import ast
import inspect
import math
import re
from dataclasses import dataclass
from typing import Any

from failuremap.core.equality import same as same
from failuremap.core.errors import InputError
from failuremap.core.text import shorten

Args = tuple[Any, ...]

LONGEST_TYPED_TEXT = 20_000

_CALL = re.compile(r"(?:lesson\.)?(?:solve|run)\s*\((.*)\)", re.DOTALL)


@dataclass(frozen=True, repr=False)
class Opaque:
    """A value that is not plain data, known only by how it prints."""

    text: str

    def __repr__(self) -> str:
        return self.text


class Snippet(str):
    """A few lines of ordinary Python, as the one argument in place of an input.

    Its result is what it prints, and the value of its last expression.
    """


def snippet_in(args: Args | None) -> Snippet | None:
    return args[0] if args and isinstance(args[0], Snippet) else None


def source_of_same(name: str) -> str:
    """The equality as code under another name, for a file that must stand alone."""
    return re.sub(r"\bsame\b", name, inspect.getsource(same))


def write_args(args: Args) -> str:
    return ", ".join(map(repr, args))


def jsonable(value: Any) -> Any:
    """The value as strict JSON can hold it; what JSON has no form for becomes its repr."""
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: jsonable(item) for key, item in value.items()}
    if value is None or isinstance(value, str | int):
        return value
    return value if isinstance(value, float) and math.isfinite(value) else repr(value)


def read_value(text: str, *, is_text: bool = False) -> Any:
    """Read a typed Python literal. Where only text makes sense, the quotes may be left out."""
    text = text.strip()
    if not text:
        raise InputError("The box is empty. Type a value; empty text is written ''.")
    if is_text and text[0] not in "'\"":
        return text
    return _literal(text, text)


def read_args(text: str, *, is_text: bool = False) -> Args:
    """Read what stands between the brackets of a call: literals with commas between them.

    The call may be typed around them, as it is displayed: `solve(...)` or `run(...)`.
    """
    if call := _CALL.fullmatch(text.strip()):
        return tuple(_literal(f"[{call[1]}\n]", text))
    if is_text or not text.strip():
        return (read_value(text, is_text=is_text),)
    return tuple(_literal(f"[{text}\n]", text))


def _literal(code: str, typed: str) -> Any:
    if len(code) > LONGEST_TYPED_TEXT:
        raise InputError(f"That is over {LONGEST_TYPED_TEXT:,} characters. Try something smaller.")
    try:
        return ast.literal_eval(code)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise InputError(
            f"Could not read {shorten(typed, 80)} as a Python value. Put text in quotes, close "
            "every bracket, and write None, True and False with a capital."
        ) from None
