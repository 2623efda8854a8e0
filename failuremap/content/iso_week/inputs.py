"""Dates around every New Year, around the end of February, and anywhere else."""

import re
from datetime import date, timedelta
from random import Random


def generate(rng: Random) -> tuple[str]:
    year = rng.choice([rng.randint(2000, 2040), rng.randint(2000, 2199), rng.randint(2000, 2199)])
    roll = rng.random()
    if roll < 0.35:
        day = date(year, 1, rng.choice([1, 1, 2, 3, 4, rng.randint(5, 11)]))
    elif roll < 0.7:
        day = date(year, 12, rng.choice([31, 31, 30, 29, 28, rng.randint(21, 27)]))
    elif roll < 0.8:
        day = date(year, 3, 1) + timedelta(days=rng.randint(-3, 9))
    else:
        day = date(year, 1, 1) + timedelta(days=rng.randrange(365))
    return (day.isoformat(),)


def validate(when: object) -> str | None:
    if not isinstance(when, str) or not re.fullmatch(r"2[01]\d\d-\d\d-\d\d", when, re.ASCII):
        return 'Write the date in quotes, like "2025-03-05", with a year from 2000 to 2199.'
    try:
        date.fromisoformat(when)
    except ValueError:
        return f"{when} is not on the calendar. Ask about a real date."
    return None
