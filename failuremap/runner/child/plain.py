"""Turning a result into plain data, so that no method of the result takes part in judging it."""

import re
from typing import Any

_SCALARS = (type(None), bool, float, complex)
_DEEPEST = 100
_LARGEST = 1_000_000


class NotPlain(Exception):
    """The value holds something other than built-in data."""


class Incomparable(Exception):
    """The value cannot be judged. The message completes "The code …"."""


def plain(value: Any) -> Any:
    """A deep copy made of exact built-in types; a Counter becomes a dict, for example."""
    room = _LARGEST

    def copy(item: Any, depth: int) -> Any:
        nonlocal room
        kind = type(item)
        room -= len(item) + 1 if kind is str or kind is bytes else 4
        if room < 0 or (kind is int and item.bit_length() > 10_000):
            raise Incomparable("returned a value that is too large to compare.")
        if kind is str or kind is int or kind is bytes or kind in _SCALARS:
            return item
        if depth > _DEEPEST:
            raise Incomparable("returned a value that contains itself or is nested too deeply.")
        if kind.__module__ != "builtins" and equals_everything(item):
            raise Incomparable(
                "returned an object that claims to equal everything. Return plain data."
            )
        if issubclass(kind, dict):
            return {copy(k, depth + 1): copy(v, depth + 1) for k, v in item.items()}
        for container in (list, tuple, set, frozenset):
            if issubclass(kind, container):
                return container([copy(part, depth + 1) for part in item])
        if issubclass(kind, str):
            return copy(str.__str__(item), depth)
        if issubclass(kind, int):
            return copy(int.__int__(item), depth)
        if issubclass(kind, float):
            return float.__float__(item)
        raise NotPlain

    return copy(value, 0)


def export_value(value: Any) -> tuple[str, Any]:
    """A form and its content, as `cases.outcome_from` reads them."""
    try:
        return "value", plain(value)
    except NotPlain:
        return "opaque", describe(value)
    except Incomparable as problem:
        return "fault", ("result", str(problem))


def equals_everything(item: Any) -> bool:
    try:
        return bool(item == object())
    except Exception:
        return False


def describe(value: Any, limit: int = 2_000) -> str:
    """A bounded repr."""
    try:
        text = repr(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    return steady(text)


def steady(text: str) -> str:
    """Without memory addresses, which would differ from run to run."""
    return printable(re.sub(r" at 0x[0-9a-fA-F]+>", ">", text) if " at 0x" in text else text)


def printable(text: str) -> str:
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
