"""Schedules that start near the ends of months and run across New Years and leap days."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from random import Random

# 2000 is a leap year and 2100 is not; 2200 is not, and long schedules reach 2400, which is.
CENTURY_EDGES = [2000, 2095, 2096, 2099, 2100, 2196, 2199]


def generate(rng: Random) -> tuple[str, int, int]:
    year = rng.choice([rng.randint(2020, 2032)] * 3 + [rng.choice(CENTURY_EDGES)])
    if rng.random() < 0.1:
        year = rng.randint(2000, 2199)
    month = rng.choice([1, 2, 12, rng.randint(1, 12), rng.randint(1, 12), rng.randint(1, 12)])
    day = min(rng.choice([1, 28, 29, 30, 31, 31, rng.randint(1, 31)]), monthrange(year, month)[1])
    every = rng.choice([1, 1, 1, 1, 2, 3, 6, 11, 12, 12, 13, 24, 48, 120, rng.randint(1, 120)])
    count = rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5])
    if rng.random() < 0.06:
        count = rng.choice([12, 13, 25, 60])
    return date(year, month, day).isoformat(), every, count


def simpler(start: str, every: int, count: int) -> Iterator[tuple[str, int, int]]:
    yield start, every * count, 1


def validate(start: object, every: object, count: object) -> str | None:
    if not isinstance(start, str) or not re.fullmatch(r"2[01]\d\d-\d\d-\d\d", start, re.ASCII):
        return 'Write the start in quotes, like "2025-03-15", with a year from 2000 to 2199.'
    try:
        date.fromisoformat(start)
    except ValueError:
        return f"{start} is not on the calendar. Start on a real date."
    if type(every) is not int or not 1 <= every <= 120:
        return "The second argument, `every`, is a whole number of months from 1 to 120."
    if type(count) is not int or not 0 <= count <= 60:
        return "The third argument, `count`, is a whole number from 0 to 60."
    return None
