"""Versions of one file in columns, with like lines level with each other."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import hunks, lines_of
from failuremap.views import code

_GUTTER = 7
_WIDEST = 64
_EDGE = f"border-left:{h.RULE}"

# The lines that are far from any difference are open, in folds, or left out.
Rest = Literal["open", "folded", "omitted"]


@dataclass
class _Row:
    """The index of each version's line, or None where it has none."""

    places: list[int | None]
    texts: list[str | None]

    @property
    def differs(self) -> bool:
        return len(set(self.texts)) > 1


def columns(sources: Mapping[str, str | None], rest: Rest) -> Markup:
    """By title. The others are marked against the first; None is a version without the file.

    A line wraps once at most. If that takes more room than there is, the whole scrolls.
    """
    texts = list(sources.values())
    rows = _aligned(texts)
    titles = (
        h.tag(
            "div",
            h.strong(title),
            h.faint(" has no such file") if text is None else h.EMPTY,
            style=f"padding:2px .6em 4px;border-bottom:{h.RULE}" + f";{_EDGE}" * bool(index),
        )
        for index, (title, text) in enumerate(sources.items())
    )
    parts = [_grid(titles, len(texts), code.UNBROKEN + _GUTTER)]
    for is_shown, run in code.runs_of([row.differs for row in rows]):
        if not is_shown and rest == "omitted":
            parts.append(code.more_lines(len(run), None))
            continue
        cells = (_cell(texts, rows[at], index) for at in run for index in range(len(texts)))
        width = max(_width(text or "") for at in run for text in rows[at].texts)
        grid = _grid(cells, len(texts), width)
        parts.append(grid if is_shown or rest == "open" else code.more_lines(len(run), grid))
    # One grid track, so that every part is as wide as the widest that is open.
    return code.frame(
        h.tag("div", *parts), style="display:grid;grid-template-columns:1fr;overflow-x:auto"
    )


def _grid(cells: Iterable[Markup], count: int, width: int) -> Markup:
    tracks = f"grid-template-columns:repeat({count},minmax(0,1fr))"
    return h.tag("div", *cells, style=f"display:grid;{tracks};min-width:{h.letters(count * width)}")


def _width(text: str) -> int:
    """The fewest columns in which a line fits on two rows."""
    indent = len(text) - len(text.lstrip(" "))
    hang = min(indent, code.DEEPEST_HANG) + code.HANG
    breaks = (found.end() for found in re.finditer("[ (]", text) if found.end() > indent)
    least = min((max(at, hang + len(text) - at) for at in breaks), default=len(text))
    return _GUTTER + min(max(min(least, len(text)), code.UNBROKEN), _WIDEST)


def _aligned(sources: Sequence[str | None]) -> list[_Row]:
    lines = [[] if source is None else lines_of(source) for source in sources]
    # A row's key is a line of the first version, and how far after it an added line comes.
    rows: dict[tuple[int, int], list[int | None]] = {}
    for index, source in enumerate(sources):
        if source is None:
            continue
        first = sources[0]
        matches = [("", 0, 0, 0, len(lines[index]))] if first is None else hunks(first, source)
        for _, start, end, own_start, own_end in matches:
            for step in range(own_end - own_start):
                beyond = start + step - (end - 1)
                key = (end - 1, beyond) if beyond > 0 else (start + step, 0)
                rows.setdefault(key, [None] * len(sources))[index] = own_start + step
    return [
        _Row(
            places, [None if at is None else own[at] for at, own in zip(places, lines, strict=True)]
        )
        for _, places in sorted(rows.items())
    ]


def _cell(sources: Sequence[str | None], row: _Row, index: int) -> Markup:
    place, text, edge = row.places[index], row.texts[index], _EDGE if index else ""
    if place is None or text is None:
        return h.tag("div", style=f"{h.tint(h.GREY, 0.1)};{edge}")
    others = [other for other in (row.texts[:1] if index else row.texts[1:]) if other != text]
    parts = [code.changed_part(text, other) for other in others if other is not None]
    part = {column for one in parts for column in one}
    return code.line(sources[index] or "", place + 1, "≠" * bool(others), h.AMBER, part, edge)
