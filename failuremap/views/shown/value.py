"""Choosing how a value or a call is drawn."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.model import Check
from failuremap.views.shown import tables, text
from failuremap.views.shown.marks import Against

_LINES, _LINES_IN_A_LIST = 14, 6
_MOST_PARTS = 8


def is_brief(item: Any) -> bool:
    return len(repr(item)) <= text.WIDTH and not _holds_table(item)


def value(item: Any, against: Against | None = None, *, in_a_list: bool = False) -> Markup:
    most = _LINES_IN_A_LIST if in_a_list else _LINES
    if tables.is_table(item):
        return tables.drawn(
            item, against if against and tables.is_table(against.other) else None, most
        )
    if _holds_table(item) and (against is None or _keys(item) == _keys(against.other)):
        return h.join(
            h.tag(
                "div",
                h.mono(f"{key!r}: ") if type(item) is dict else h.EMPTY,
                value(
                    item[key],
                    against and replace(against, other=against.other[key]),
                    in_a_list=in_a_list,
                ),
            )
            for key in (item if type(item) is dict else range(len(item)))
        )
    against = against and replace(against, other=_in_order_of(item, against.other))
    return text.drawn(list(text.lines_of_value(item)), against, most)


def call(check: Check, *, in_a_list: bool = False) -> Markup:
    most = _LINES_IN_A_LIST if in_a_list else _LINES
    if check.python:
        return text.drawn(check.python.split("\n"), None, most)
    # A picture already shows the input's shape.
    if check.args is None or is_brief(list(check.args)) or (in_a_list and check.picture):
        return text.drawn([check.call or check.label], None, most)
    opening = f"{check.function}("
    if _holds_table(list(check.args)):
        parts = (h.tag("div", value(arg, in_a_list=in_a_list)) for arg in check.args)
        return h.join([h.mono(opening), h.tag("div", *parts, style="margin-left:1em"), h.mono(")")])
    if len(check.args) == 1:
        return text.drawn(list(text.lines_of_value(check.args[0], opening, ")")), None, most)
    lines = (line for arg in check.args for line in text.lines_of_value(arg, "", ",", depth=1))
    return text.drawn([opening, *lines, ")"], None, most)


def _keys(item: Any) -> tuple[type, set[Any]] | None:
    if type(item) not in (list, tuple, dict):
        return None
    return type(item), set(item if type(item) is dict else range(len(item)))


def _holds_table(item: Any, depth: int = 2) -> bool:
    if tables.is_table(item):
        return True
    if not depth or type(item) not in (list, tuple, dict) or len(item) > _MOST_PARTS:
        return False
    parts = item.values() if type(item) is dict else item
    return any(_holds_table(part, depth - 1) for part in parts)


def _in_order_of(item: Any, other: Any, depth: int = 6) -> Any:
    """`other` with its keys in the order of `item`, since that order is no difference."""
    if not depth or type(item) is not type(other):
        return other
    if type(item) is dict:
        theirs = {key: key for key in other}  # 1 and True are one key, and are written apart.
        shared = (key for key in item if key in other)
        ordered = {theirs[key]: _in_order_of(item[key], other[key], depth - 1) for key in shared}
        return ordered | {key: part for key, part in other.items() if key not in item}
    if type(item) in (list, tuple):
        paired = [_in_order_of(*pair, depth - 1) for pair in zip(item, other, strict=False)]
        return type(item)([*paired, *other[len(paired) :]])
    return other
