"""Tables whose times tie, nearly tie or are absent, with ids in and out of step with them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from random import Random
from string import ascii_lowercase

from failuremap.awkward import Bound, magnitudes, pick

Table = dict[str, int | None]

LATEST = 2**63 - 1
LONGEST_ID = 40
MOST_ROWS, LARGEST_PAGE = 2_000, 1_000_000
# The lessons' programs read every row for each page, so a longer read would time them out.
MOST_PAGES = 150


def page_count(table: Table, size: int) -> int:
    return -(-len(table) // size)


def latest(table: Table, size: int) -> int | None:
    return max((time for time in table.values() if time is not None), default=None)


BOUNDS = [
    Bound("rows", lambda table, _: len(table), most=MOST_ROWS, least=0),
    Bound("pages", page_count, most=MOST_PAGES),
    Bound("the page size", lambda _, size: size, most=LARGEST_PAGE, least=1),
    Bound("a time", latest, most=LATEST, least=0),
    Bound("an id's length", lambda table, _: max(map(len, table), default=None), LONGEST_ID, 1),
]

ID = re.compile(f"[a-z]{{1,{LONGEST_ID}}}")
IDS = [*ascii_lowercase, "aa", "ab", "ba", "zz", "abc", "none", "null"]
# Some differ only in their last letter, and some rank above any likely sentinel.
AWKWARD_IDS = ["a", "b", "aa", "ab", "z", "nan", "inf", "none", "id", "time", "z" * 11] + [
    letter * (LONGEST_ID - 1) + last for letter in "az" for last in "ayz"
]
STARTS = (0, 0, 0, 1, 8, 998, 1000, 5000, 999_999, 1_767_225_600_000_000, 2**53, 2**63 - 10**8)
GAPS = (1, 1, 7, 300, 1000, 1000, 1_000_000)
# Rows, page size and different times. A faulty program that sticks on one page goes round once for
# each row, so the longest table with several pages has whole seconds, no ties and no None.
LARGE = (
    (MOST_PAGES, 1, 60), (120, 60, 1), (MOST_ROWS, 500, MOST_ROWS), (MOST_ROWS, LARGEST_PAGE, 3),
)  # fmt: skip


@cache
def large(rows: int, size: int, spread: int) -> tuple[Table, int]:
    """The same table at every draw, so that each of these slow inputs is judged once."""
    ids = ["".join(letters) for letters in islice(product(ascii_lowercase, repeat=3), rows)]
    times: list[int | None] = [10**6 * (n % spread) for n in range(rows)]
    if 1 < spread < rows:
        times[::3] = [None] * len(times[::3])
    rng = Random(rows)
    return dict(zip(rng.sample(ids, rows), rng.sample(times, rows), strict=True)), size


def some_times(rng: Random) -> list[int]:
    roll = rng.random()
    if roll < 0.06:
        return [LATEST, pick(rng, (0, LATEST - 1))]
    if roll < 0.18:
        return [pick(rng, magnitudes(LATEST)) for _ in range(4)]
    start, gap = pick(rng, STARTS), pick(rng, GAPS)
    return [*range(start, start + gap * pick(rng, (1, 2, 4, 12)), gap)]


def generate(rng: Random) -> tuple[Table, int]:
    roll = rng.random()
    if roll < 0.01:
        return large(*pick(rng, LARGE))
    count = 15 if roll < 0.013 else pick(rng, (0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 6))
    ids = rng.sample(AWKWARD_IDS if roll > 0.9 else IDS, count)
    times, absent = some_times(rng), pick(rng, (0, 0, 0.25, 0.6))
    table = {name: None if rng.random() < absent else pick(rng, times) for name in ids}
    return table, max(1, pick(rng, (1, 1, 2, 2, 3, 4, count - 1, count, count + 1)))


def simpler(table: Table, size: int) -> Iterator[tuple[Table, int]]:
    """Changes that keep the rows' order, which altering one row at a time would lose."""
    letters = dict(zip(sorted(table), IDS, strict=False))
    if len(letters) == len(table):
        yield {letters[name]: table[name] for name in sorted(table)}, size
    ranks = {time: rank for rank, time in enumerate(sorted({t or 0 for t in table.values()}))}
    yield {name: None if time is None else ranks[time] for name, time in table.items()}, size


def validate(table: object, size: object) -> str | None:
    if not isinstance(table, dict):
        return "The table is a dictionary from ids to times, such as {'a': 1000, 'b': None}."
    if len(table) > MOST_ROWS:
        return f"Keep the table to {MOST_ROWS:,} rows."
    if not all(isinstance(name, str) and ID.fullmatch(name) for name in table):
        return f"An id is text made of 1 to {LONGEST_ID} of the letters a to z."
    if not all(t is None or (type(t) is int and 0 <= t <= LATEST) for t in table.values()):
        return "A time is a whole number from 0 to 2**63 - 1, or None."
    if type(size) is not int or not 1 <= size <= LARGEST_PAGE:
        return f"The page size must be a whole number from 1 to {LARGEST_PAGE:,}."
    if page_count(table, size) > MOST_PAGES:
        return f"That makes more than {MOST_PAGES} pages. Use fewer rows or a larger page size."
    return None
