"""Small tables with few different times, so that changes land on and beside a page's last row."""

import re
from random import Random

from failuremap.awkward import Bound, pick

Table = dict[str, int]
Change = dict[str, int | None]
Case = tuple[Table, int, list[Change]]

LATEST, LONGEST_ID, LARGEST_PAGE, MOST_ROWS, MOST_CHANGES = 2**63 - 1, 20, 500, 300, 20
IDS = (*"abcdef", "B", "ab", "a:b", "a,b", "-", "9", "10", "None", "z" * LONGEST_ID)
TIMES = ((0, 1, 2), (0, 2, 9, 10, 11, 100), (LATEST - 2, LATEST - 1, LATEST), (5,))
BOUNDS = [
    Bound("rows", lambda table, _, __: len(table), most=MOST_ROWS, least=0),
    Bound("size", lambda _, size, __: size, most=LARGEST_PAGE, least=1),
    Bound("changes", lambda _, __, changes: len(changes), most=MOST_CHANGES, least=0),
    Bound("a time", lambda table, _, __: max(table.values(), default=None), most=LATEST, least=0),
]
FULL = {f"r{number}": number // 3 for number in range(MOST_ROWS)}
LARGE: tuple[Case, ...] = (
    (FULL, 1, [{f"r{number}": None} for number in range(MOST_CHANGES)]),
    (FULL, 120, [{"r0": None}]),
    (FULL, LARGEST_PAGE, [{f"s{number}": 200 for number in range(MOST_ROWS)}]),
    (dict.fromkeys(FULL, 0), 101, []),
)


def generate(rng: Random) -> Case:
    if rng.random() < 0.03:
        return pick(rng, LARGE)
    ids, times = rng.sample(IDS, rng.randint(3, 9)), pick(rng, TIMES)
    table = {name: pick(rng, times) for name in ids[rng.randrange(4) :]}
    changes: list[Change] = [
        {name: pick(rng, (None, pick(rng, times))) for name in rng.sample(ids, rng.randrange(4))}
        for _ in range(rng.randrange(4))
    ]
    return table, rng.randint(1, 3), changes


def validate(table: object, size: object, changes: object) -> str | None:
    if type(size) is not int or not 1 <= size <= LARGEST_PAGE:
        return f"The size is a whole number from 1 to {LARGEST_PAGE}."
    if not isinstance(changes, list) or len(changes) > MOST_CHANGES:
        return f"The changes are a list of up to {MOST_CHANGES}, such as [{{'a': None}}]."
    for rows in (table, *changes):
        if not isinstance(rows, dict) or len(rows) > MOST_ROWS:
            return f"The table, and each change, is a dictionary of up to {MOST_ROWS} rows."
        for name, time in rows.items():
            if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9:,-]{1,20}", name)):
                return (
                    f"An id is 1 to {LONGEST_ID} ASCII letters, digits, colons, commas or hyphens."
                )
            deletes = time is None and rows is not table
            if not (deletes or (type(time) is int and 0 <= time <= LATEST)):
                return "A time is a whole number from 0 to 2**63 - 1. In a change, None deletes."
    return None
