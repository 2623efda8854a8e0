"""How data becomes text, and the filters."""

from collections.abc import Callable
from typing import Any

from .errors import RenderError

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})


class Markup(str):
    """Text that is HTML already."""


def text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | int):
        return str(value)
    raise RenderError(f"a {type(value).__name__} has no text")


def html(value: object) -> str:
    return value if isinstance(value, Markup) else text(value).translate(_ESCAPES)


def items(value: object) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, list):
        return value
    raise RenderError(f"expected a list, not {value!r}")


def field(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None


def _join(value: object, separator: object) -> str:
    return text(separator).join(text(item) for item in items(value))


# Each with the number of arguments that follow its name.
FILTERS: dict[str, tuple[Callable[..., object], int]] = {
    "count": (lambda value: len(items(value)), 0),
    "default": (lambda value, other: other if value is None else value, 1),
    "join": (_join, 1),
    "raw": (lambda value: Markup(text(value)), 0),
    "upper": (lambda value: text(value).upper(), 0),
}
