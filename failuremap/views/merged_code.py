"""Versions of one file as one listing: shared lines once, and each version's own lines in turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import hunks, lines_of
from failuremap.views import code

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


def merged_code(sources: Mapping[str, str | None], rest: Rest) -> Markup:
    """By title. The others are marked against the first; None is a version without the file."""
    rows, parts = _aligned(list(sources.values())), []
    for is_shown, run in code.runs_of([row.differs for row in rows], context=1):
        if not is_shown and rest == "omitted":
            parts.append(code.more_lines(len(run), None))
            continue
        stretches = groupby((rows[at] for at in run), lambda row: row.differs)
        lines = h.join(_stretch(sources, list(alike)) for _, alike in stretches)
        parts.append(lines if is_shown or rest == "open" else code.more_lines(len(run), lines))
    return code.frame(*parts)


def _stretch(sources: Mapping[str, str | None], rows: list[_Row]) -> Markup:
    """Rows that all differ, or none of which do. Versions that agree on them share a block."""
    titles, texts = list(sources), list(sources.values())
    if not rows[0].differs:
        return _block([], h.join(_lines(texts, rows, 0)))
    agreeing: dict[tuple[str | None, ...], list[int]] = {}
    for index in range(len(texts)):
        agreeing.setdefault(tuple(row.texts[index] for row in rows), []).append(index)
    blocks = []
    for indexes in agreeing.values():
        nothing = "no such file" if texts[indexes[0]] is None else "nothing here"
        lines = h.join(_lines(texts, rows, indexes[0])) or h.faint(f"     ({nothing})")
        blocks.append(_block([titles[index] for index in indexes], lines))
    return h.tag("div", *blocks, style=f"border-bottom:{h.RULE};margin:2px 0")


def _block(titles: list[str], lines: Markup) -> Markup:
    names = h.tag("div", *(h.tag("div", h.strong(t)) for t in titles), style="padding-left:.6em")
    style = "display:grid;grid-template-columns:5.4em minmax(0,1fr)"
    style += f";border-top:{h.RULE}" * bool(titles)
    return h.tag("div", names, h.tag("div", lines), style=style)


def _lines(sources: Sequence[str | None], rows: list[_Row], index: int) -> Iterator[Markup]:
    for row in rows:
        place, text = row.places[index], row.texts[index]
        if place is None or text is None:
            continue
        others = [other for other in (row.texts[:1] if index else row.texts[1:]) if other != text]
        parts = [code.changed_part(text, other) for other in others if other is not None]
        part = {column for one in parts for column in one}
        yield code.line(sources[index] or "", place + 1, "≠" * bool(others), h.AMBER, part)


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
