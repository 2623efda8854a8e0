"""Dates around every New Year, around the end of February, and anywhere else."""

import re
from datetime import date, timedelta
from random import Random

from failuremap.awkward import Bound, dates, pick, years

# Well inside what `date` can hold, so that a repair may look at the years on either side.
FIRST_YEAR, LAST_YEAR = 1600, 9000
BOUNDS = [Bound("the year", lambda when: int(when[:4]), most=LAST_YEAR, least=FIRST_YEAR)]

# A wrong leap year may show only at the New Year before it or after it.
AWKWARD_YEARS = [
    year + step
    for year in (*years(FIRST_YEAR, LAST_YEAR), 1700, 1800, 2500)
    for step in (-1, 0, 1)
    if FIRST_YEAR <= year + step <= LAST_YEAR
]


def some_year(rng: Random) -> int:
    roll = rng.random()
    if roll < 0.35:
        return pick(rng, AWKWARD_YEARS)
    if roll < 0.65:
        return rng.randint(2000, 2040)
    return rng.randint(FIRST_YEAR, 2400 if roll < 0.9 else LAST_YEAR)


def generate(rng: Random) -> tuple[str]:
    year, roll = some_year(rng), rng.random()
    if roll < 0.35:
        day = date(year, 1, pick(rng, (1, 1, 2, 3, 4, rng.randint(5, 11))))
    elif roll < 0.7:
        day = date(year, 12, pick(rng, (31, 31, 30, 29, 28, rng.randint(21, 27))))
    elif roll < 0.78:
        day = date(year, 3, 1) + timedelta(days=rng.randint(-3, 9))
    elif roll < 0.86:
        day = pick(rng, dates(FIRST_YEAR, LAST_YEAR))
    else:
        day = date(year, 1, 1) + timedelta(days=rng.randrange(365))
    return (day.isoformat(),)


def validate(when: object) -> str | None:
    if not isinstance(when, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", when, re.ASCII):
        return 'Write the date in quotes, like "2025-03-05".'
    if not FIRST_YEAR <= int(when[:4]) <= LAST_YEAR:
        return f"Choose a year from {FIRST_YEAR} to {LAST_YEAR}."
    try:
        date.fromisoformat(when)
    except ValueError:
        return f"{when} is not on the calendar. Ask about a real date."
    return None
