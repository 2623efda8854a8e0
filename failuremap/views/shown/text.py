"""A value as Python writes it, an item to a line where it is long."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.text import shorten
from failuremap.core.values import Opaque
from failuremap.views.shown.marks import Against, left_out, matched, windows

WIDTH = 72
_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), dict: ("{", "}")}
_DEEPEST = 6
_LONGEST_SCALAR = 12
_AROUND_A_MARK = 40
_LONGEST_WHOLE = 20_000

# Pieces of a line, and whether each is marked. An empty marked piece is a gap.
Line = list[tuple[str, bool]]


def lines_of_value(item: Any, before: str = "", after: str = "", depth: int = 0) -> Iterator[str]:
    indent, text = "  " * depth, repr(item)
    if type(item) is Opaque and not depth:
        yield from text.split("\n")
    elif len(before + text) <= WIDTH or depth == _DEEPEST:
        yield f"{indent}{before}{text}{after}"
    elif type(item) is str and "\n" in item[:-1]:
        *first, last = item.splitlines(keepends=True)
        for index, part in enumerate(first):
            yield f"{indent}{'  ' * bool(before) if index else before}{part!r}"
        yield f"{indent}{'  ' * bool(before)}{last!r}{after}"
    elif type(item) not in _BRACKETS or len(text) <= _LONGEST_SCALAR * len(item):
        yield f"{indent}{before}{text}{after}"
    else:
        opening, closing = _BRACKETS[type(item)]
        yield f"{indent}{before}{opening}"
        for key, part in item.items() if type(item) is dict else enumerate(item):
            yield from lines_of_value(part, f"{key!r}: " * (type(item) is dict), ",", depth + 1)
        yield f"{indent}{closing}{after}"


def drawn(ours: list[str], against: Against | None, most: int) -> Markup:
    """At most about `most` lines. If anything is left out, all of it is a click away."""
    theirs = list(lines_of_value(against.other)) if against else ours
    pairs = list(_paired(ours, theirs))
    differs = [line != other for line, other in pairs]
    rows, is_cut = [], False
    for is_shown, run in windows(differs, most):
        if not is_shown:
            rows.append(left_out(len(run), "line", sum(differs[at] for at in run)))
            is_cut = True
            continue
        for line, other in (pairs[at] for at in run):
            if line or (against and against.is_wrong):
                row, was_cut = _row(_pieces(line, other), against, 30 * most)
                rows.append(row)
                is_cut |= was_cut
    body = h.mono(rows[0]) if len(rows) == 1 else h.tag("div", *map(_hanging, rows), style=h.MONO)
    return h.join([body, _whole("\n".join(ours)) if is_cut else h.EMPTY])


def _hanging(row: Markup) -> Markup:
    return h.tag("div", row, style="padding-left:2.4em;text-indent:-2.4em" if len(row) > 20 else "")


def _paired(ours: list[str], theirs: list[str]) -> Iterator[tuple[str, str]]:
    """Each of our lines with its counterpart. An empty line stands for those that one lacks."""
    if len(ours) == 1 < len(theirs) or len(theirs) == 1 < len(ours):
        yield from _with_one_line(ours, theirs)
        return
    for _, start, end, their_start, their_end in matched(ours, theirs):
        others = theirs[their_start:their_end]
        for index, line in enumerate(ours[start:end]):
            yield line, others[index] if index < len(others) else ""
        if len(others) > end - start:
            yield "", others[end - start]


def _with_one_line(ours: list[str], theirs: list[str]) -> Iterator[tuple[str, str]]:
    """One of the two fits on a line and the other does not, so lines cannot be matched."""
    if len(ours) == 1:
        closing = theirs[-1]
        inner = " ".join(line.strip() for line in theirs[1:-1]).removesuffix(",")
        yield ours[0], theirs[0] + inner + closing
    else:
        for line in ours:
            yield line, line if line.strip().rstrip(",") in theirs[0] else ""


def _pieces(line: str, other: str) -> Line:
    if line == other:
        return [(line, False)]
    hunks = matched(line, other)
    alike = sum(end - start for kind, start, end, _, _ in hunks if kind == "equal")
    if 4 * alike < len(line) + len(other) and alike < _AROUND_A_MARK:
        code = line.lstrip(" ")
        return [(line.removesuffix(code) if line else "  ", False), (code, True)]
    return [(line[start:end], kind != "equal") for kind, start, end, _, _ in hunks]


def _row(pieces: Line, against: Against | None, room: int) -> tuple[Markup, bool]:
    """A line, and whether any of it is left out."""
    is_cut = sum(len(text) for text, _ in pieces) > room + _AROUND_A_MARK
    parts: list[str] = []
    for index, (text, is_marked) in enumerate(pieces):
        if is_cut and room <= 0:
            parts += [" ", left_out(sum(len(text) for text, _ in pieces[index:]), "character")]
            break
        draw = against.mark if against and is_marked else str
        keep = room // 2 if len(pieces) == 1 else _AROUND_A_MARK
        if is_cut and len(text) > 2 * keep + 20:
            gap = left_out(len(text) - 2 * keep, "character")
            parts += [draw(text[:keep]), " ", gap, " ", draw(text[-keep:])]
        else:
            parts.append(draw(text))
        room -= min(max(len(text), 1), 2 * keep)
    return h.join(parts), is_cut


def _whole(text: str) -> Markup:
    style = f"{h.MONO};max-height:18em;overflow:auto;border:{h.RULE};padding:4px 8px"
    title = (
        "All of it" if len(text) <= _LONGEST_WHOLE else f"Its first {_LONGEST_WHOLE:,} characters"
    )
    return h.folded(h.faint(title), h.tag("div", shorten(text, _LONGEST_WHOLE), style=style))
