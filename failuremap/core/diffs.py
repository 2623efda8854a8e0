"""Which lines of one program differ from another's."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq

Hunk = tuple[str, int, int, int, int]


def lines_of(source: str) -> list[str]:
    """Lines as Python numbers them; `splitlines` would also break at form feeds."""
    return source.removesuffix("\n").split("\n")


def hunks(old: str, new: str) -> list[Hunk]:
    return list(SequenceMatcher(None, lines_of(old), lines_of(new), autojunk=False).get_opcodes())


def shared_ends(ours: Sequence[str], theirs: Sequence[str]) -> tuple[int, int]:
    """How many items two sequences share at their start, and how many more at their end."""

    def alike(one: Sequence[str], other: Sequence[str]) -> int:
        return sum(1 for _ in takewhile(bool, map(eq, one, other)))

    start = alike(ours, theirs)
    return start, alike(ours[start:][::-1], theirs[start:][::-1])


def changed_lines(source: str, other: str) -> set[int]:
    """Numbers of the lines in `source` that `other` does not have."""
    return {
        line + 1
        for tag, start, end, _, _ in hunks(source, other)
        if tag != "equal"
        for line in range(start, end)
    }


def faulty_lines(broken: str, fixed: str) -> tuple[int, ...]:
    """The lines a repair changes or, where code is only missing, those around the gap."""
    text = lines_of(broken)
    code = [number for number, line in enumerate(text, 1) if line.strip()]
    lines = changed_lines(broken, fixed).intersection(code)
    if not lines:
        for tag, gap, _, _, _ in hunks(broken, fixed):
            if tag != "equal":
                lines.update([n for n in code if n <= gap][-1:], [n for n in code if n > gap][:1])
    return tuple(sorted(lines))
