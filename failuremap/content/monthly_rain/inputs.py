"""Dates that can be read two ways, one way or none, in every spelling and in any order."""

import re
from random import Random
from typing import Any

from failuremap.awkward import Bound, pick, sizes, years
from failuremap.frames import Table, table_objection

MOST_ENTRIES, MOST_MM, FIRST_YEAR, LAST_YEAR = 300, 500, 1900, 2100
NUMBER = "(?:0?[1-9]|[12][0-9]|3[01])"
DATE = re.compile(rf"{NUMBER}([./]){NUMBER}\1([0-9]{{4}})")


def year_of(log: Table) -> int | None:
    return next((int(date[-4:]) for date, _ in log["rows"] if date), None)


BOUNDS = [
    Bound("entries", lambda log: len(log["rows"]), most=MOST_ENTRIES, least=1),
    Bound("millimetres", lambda log: max(row[1] for row in log["rows"]), most=MOST_MM),
    Bound("the year", year_of, most=LAST_YEAR, least=FIRST_YEAR),
]


def written(rng: Random, year: int) -> str:
    low, other, high = rng.randint(1, 12), rng.randint(1, 12), rng.randint(13, 31)
    day, month = pick(
        rng, ((low, other), (other, low), (high, low), (low, high), (29, 2), (31, low), (high, 13))
    )
    mark = pick(rng, "//.")
    numbers = (str(number).zfill(pick(rng, (1, 2))) for number in (day, month))
    return "" if rng.random() < 0.08 else mark.join([*numbers, str(year)])


def generate(rng: Random) -> tuple[Table]:
    count = pick(rng, sizes(MOST_ENTRIES)[-2:] if rng.random() < 0.06 else (1, 2, 3, 5, 8))
    in_use = (pick(rng, years(FIRST_YEAR, LAST_YEAR)), pick(rng, (2023, 2024)))
    rows = [
        [written(rng, pick(rng, in_use)), pick(rng, (0, 5, MOST_MM, rng.randint(1, 99)))]
        for _ in range(count)
    ]
    repeats = rows[: pick(rng, (0, 0, 1))]
    return ({"columns": ["date", "mm"], "rows": [*rows, *map(list, repeats)][:MOST_ENTRIES]},)


def validate(log: Any) -> str | None:
    if objection := table_objection(log, MOST_ENTRIES, date="text", mm=range(MOST_MM + 1)):
        return objection
    for date, _ in log["rows"]:
        found = DATE.fullmatch(date)
        if date and not (found and FIRST_YEAR <= int(found[2]) <= LAST_YEAR):
            return (
                "Write a date like '25/12/2024' or '25.12.2024', with two numbers from 1 to 31 "
                f"and a year from {FIRST_YEAR} to {LAST_YEAR}, or leave it as ''."
            )
    return None
