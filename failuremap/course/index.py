"""The lessons that ship with the package, in teaching order."""

import math
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from failuremap.core.backend import backend
from failuremap.core.errors import InputError
from failuremap.course.load import id_of, load_families, load_lesson
from failuremap.model import Family

CONTENT = Path(__file__).resolve().parents[1] / "content"

# Lessons on one contract show each other's code, so this many others stand between them.
SPACING = 4
_USUAL_DIFFICULTY = 3


@cache
def course() -> tuple[Family, ...]:
    """The recommended path, and then the extra practice, track by track."""
    families = load_families(CONTENT)
    path = [family for family in path_first(families) if family.path]
    extra = in_teaching_order(family for family in families if not family.path)
    tracks = [family.track for family in (*path, *extra)]
    return (*path, *sorted(extra, key=lambda family: tracks.index(family.track)))


@cache
def course_lesson(name: str) -> Family | None:
    """The lesson with this id, read without the rest of the course."""
    folders = (file.parent for file in CONTENT.glob("*/*/family.toml"))
    return next((load_lesson(folder) for folder in folders if id_of(folder) == name), None)


def path_first(families: Iterable[Family]) -> list[Family]:
    return sorted(families, key=lambda family: family.path or math.inf)


def in_teaching_order(families: Iterable[Family]) -> tuple[Family, ...]:
    """Easiest first, with the lessons of a contract kept apart wherever there is a choice."""
    waiting = list(families)
    ordered: list[Family] = []
    while waiting:
        recent = [family.contract.evaluation_group for family in ordered[-SPACING:]]
        left = Counter(family.contract.evaluation_group for family in waiting)
        ranks = [
            (
                not family.opens_course,
                family.contract.evaluation_group in recent,
                family.difficulty or _USUAL_DIFFICULTY,
                -left[family.contract.evaluation_group],
                family.id,
            )
            for family in waiting
        ]
        ordered.append(waiting.pop(ranks.index(min(ranks))))
    return tuple(ordered)


def find_family(name: str, families: Iterable[Family]) -> Family:
    """By id, by an id it once had, or by the id of the record it follows."""
    families = list(families)
    for family in families:
        if name == family.id:
            return family
    for family in families:
        if name == family.record or name in family.former_ids:
            return family
    guess = guess_at(name, [family.id for family in families])
    listing = backend().how_to_list
    raise InputError(f"There is no lesson {name!r}.{guess} {listing} shows them all.")


def guess_at(name: str, ids: Iterable[str]) -> str:
    close = get_close_matches(name, list(ids), n=1)
    return f" Did you mean {close[0]}?" if close else ""
