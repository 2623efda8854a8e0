"""Tables whose times tie, nearly tie or are absent, with ids in and out of step with them."""

import re
from collections.abc import Iterator
from random import Random

Table = dict[str, int | None]

IDS = [*"abcdefghijklmnopqrstuvwxyz", "aa", "ab", "ba", "zz", "abc", "none", "null"]
# The largest is beyond what a float holds exactly.
STARTS = [0, 0, 0, 1, 998, 1000, 5000, 999_999, 1_767_225_600_000_000, 2**63 - 10**8]
GAPS = [1, 1, 7, 300, 1000, 1000, 1_000_000]


def generate(rng: Random) -> tuple[Table, int]:
    count = rng.choice([0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8]) if rng.random() < 0.98 else 30
    ids = rng.sample(IDS, count)
    start, gap, spread = rng.choice(STARTS), rng.choice(GAPS), rng.choice([1, 2, 4, 12])
    absent = rng.choice([0, 0, 0.25, 0.6])
    table = {
        name: None if rng.random() < absent else start + gap * rng.randrange(spread) for name in ids
    }
    return table, max(1, rng.choice([1, 1, 2, 2, 3, 4, count - 1, count, count + 1]))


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
    if not all(isinstance(name, str) and re.fullmatch("[a-z]+", name) for name in table):
        return "An id is text made of the letters a to z."
    if not all(time is None or (type(time) is int and time >= 0) for time in table.values()):
        return "A time is a whole number from 0 up, or None."
    if type(size) is not int or size < 1:
        return "The page size must be a whole number, 1 or more."
    return None
