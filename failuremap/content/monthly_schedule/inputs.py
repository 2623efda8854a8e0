"""Schedules that start near the ends of months and run across New Years and leap days."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from random import Random

from failuremap.awkward import Bound, dates, pick, sizes, years

# No due date comes near the last year that `date` can hold.
FIRST_YEAR, LAST_YEAR = 1600, 9000
LONGEST_GAP, MOST_DATES, MOST_MONTHS = 1_200, 600, 7_200
BOUNDS = [
    Bound("the year", lambda start, *_: int(start[:4]), most=LAST_YEAR, least=FIRST_YEAR),
    Bound("every", lambda _, every, count: every, most=LONGEST_GAP, least=1),
    Bound("count", lambda _, every, count: count, most=MOST_DATES, least=0),
    Bound("every * count", lambda _, every, count: every * count, most=MOST_MONTHS),
]

GAPS = (1, 1, 1, 1, 1, 2, 3, 6, 11, 12, 12, 13, 24, 48, 120)
AWKWARD_YEARS = (*years(FIRST_YEAR, LAST_YEAR), 1700, 1800, 2500, 3200, 8000, 8800)
# Few, so that a repair which walks from the start to each date has time to.
LONG = (
    ("2024-01-31", 1, MOST_DATES), ("1999-12-30", 1, 361), ("2090-11-30", 3, 129),
    ("2196-02-29", 48, 51), ("2000-02-29", 120, 60),
    ("8800-02-29", LONGEST_GAP, MOST_MONTHS // LONGEST_GAP),
)  # fmt: skip


def day_in(year: int, month: int, day: int) -> str:
    return date(year, month, day if day < 29 else min(day, monthrange(year, month)[1])).isoformat()


def generate(rng: Random) -> tuple[str, int, int]:
    every, count = pick(rng, GAPS), pick(rng, (0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5))
    roll = rng.random()
    if roll < 0.02:
        return pick(rng, LONG)
    if roll < 0.06:
        every, count = min(every, 13), pick(rng, (12, 13, 25, 61))
    elif roll < 0.14:
        every = pick(rng, (rng.randint(1, 130), pick(rng, sizes(LONGEST_GAP))))

    day = pick(rng, (1, 28, 29, 30, 31, 31, rng.randint(1, 31)))
    roll = rng.random()
    if roll < 0.25:  # Count back from a February that is easy to get wrong.
        back = every * rng.randint(min(count, 1), count)
        year, index = divmod(12 * pick(rng, AWKWARD_YEARS) + 1 - back, 12)
        return day_in(max(year, FIRST_YEAR), index + 1, max(day, 29)), every, count
    if roll < 0.33:
        return pick(rng, dates(FIRST_YEAR, LAST_YEAR)).isoformat(), every, count
    year = rng.randint(FIRST_YEAR, LAST_YEAR) if roll < 0.4 else rng.randint(2020, 2032)
    month = pick(rng, (1, 2, 12)) if rng.random() < 0.4 else rng.randint(1, 12)
    return day_in(year, month, day), every, count


def simpler(start: str, every: int, count: int) -> Iterator[tuple[str, int, int]]:
    yield start, every * count, 1


def validate(start: object, every: object, count: object) -> str | None:
    if not isinstance(start, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", start, re.ASCII):
        return 'Write the start in quotes, like "2025-03-15".'
    if not FIRST_YEAR <= int(start[:4]) <= LAST_YEAR:
        return f"Choose a year from {FIRST_YEAR} to {LAST_YEAR}."
    try:
        date.fromisoformat(start)
    except ValueError:
        return f"{start} is not on the calendar. Start on a real date."
    if type(every) is not int or not 1 <= every <= LONGEST_GAP:
        return (
            f"The second argument, `every`, is a whole number of months from 1 to {LONGEST_GAP:,}."
        )
    if type(count) is not int or not 0 <= count <= MOST_DATES:
        return f"The third argument, `count`, is a whole number from 0 to {MOST_DATES}."
    if every * count > MOST_MONTHS:
        return f"Keep `every * count` to {MOST_MONTHS:,} months."
    return None
