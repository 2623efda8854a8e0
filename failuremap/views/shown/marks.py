"""What is marked in a value, and what is left out of a long one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import Hunk, shared_ends

GAP = "‸"
# The most pairs of items to compare. Matching takes time in proportion to them, or worse.
_MOST_PAIRS = 400_000


@dataclass(frozen=True)
class Against:
    """The value to compare with. `is_wrong` says whether the one on show is at fault."""

    other: Any
    is_wrong: bool = True

    def mark(self, text: str) -> Markup:
        if not self.is_wrong:
            return h.tag("mark", text, style=f"{h.tint(h.GREEN, 0.28)};color:inherit")
        style = f"{h.tint(h.RED, 0.3)};color:inherit;font-weight:bold;text-decoration:underline"
        return h.tag("mark", text or GAP, style=style)


def matched(ours: Sequence[str], theirs: Sequence[str]) -> list[Hunk]:
    """As difflib's opcodes, but quick on long sequences, where it may mark more than it must."""
    start, tail = shared_ends(ours, theirs)
    our_end, their_end = len(ours) - tail, len(theirs) - tail
    a, b = ours[start:our_end], theirs[start:their_end]
    if len(a) * len(b) <= _MOST_PAIRS:
        middle: list[Hunk] = list(SequenceMatcher(None, a, b, autojunk=False).get_opcodes())
    else:
        middle = list(_place_by_place(a, b))
    hunks = [
        ("equal", 0, start, 0, start),
        *((kind, i + start, j + start, k + start, m + start) for kind, i, j, k, m in middle),
        ("equal", our_end, len(ours), their_end, len(theirs)),
    ]
    return [hunk for hunk in hunks if hunk[1] < hunk[2] or hunk[3] < hunk[4]]


def _place_by_place(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[Hunk]:
    if len(ours) != len(theirs):
        yield "replace", 0, len(ours), 0, len(theirs)
        return
    for is_equal, run in groupby(range(len(ours)), key=lambda at: ours[at] == theirs[at]):
        places = list(run)
        start, end = places[0], places[-1] + 1
        yield "equal" if is_equal else "replace", start, end, start, end


def windows(marked: Sequence[bool], most: int) -> Iterator[tuple[bool, range]]:
    """Runs of rows, each shown or left out. The rows around the first marks are shown."""
    count = len(marked)
    near = (at + step for at in range(count) if marked[at] for step in (-1, 0, 1))
    wanted = sorted({at for at in near if 0 <= at < count}) or range(count)
    kept = set(range(count) if count <= most + 1 else wanted[:most])
    for is_shown, run in groupby(range(count), key=kept.__contains__):
        places = list(run)
        yield is_shown or len(places) == 1, range(places[0], places[-1] + 1)


def left_out(count: int, noun: str, differing: int = 0) -> Markup:
    remark = f", {differing:,} of them different" if differing else ""
    return h.faint(h.tag("i", f"⋯ {count:,} {noun}s{remark} ⋯"))
