"""Shifts around the moments when clocks changed. Past years keep tzdata's updates out of it."""

import re
from datetime import datetime, timedelta
from random import Random

from failuremap.awkward import Bound, dates, pick

FIRST_YEAR, LAST_YEAR, LONGEST = 2010, 2023, 4_320
MINUTE = timedelta(minutes=1)
# A change falls on the first Sunday from this month and day, so many hours after 00:00 in UTC.
CHANGES: dict[str, tuple[tuple[int, int, float], ...]] = {
    "Europe/London": ((3, 25, 1), (10, 25, 1)),
    "Europe/Berlin": ((3, 25, 1), (10, 25, 1)),
    "America/New_York": ((3, 8, 7), (11, 1, 6)),
    "Australia/Sydney": ((4, 1, -8), (10, 1, -8)),
    "Australia/Lord_Howe": ((4, 1, -9), (10, 1, -8.5)),
    "Asia/Kolkata": (),
    "UTC": (),
}


def length(clock_in: str, clock_out: str, _place: object = None) -> int:
    return (datetime.fromisoformat(clock_out) - datetime.fromisoformat(clock_in)) // MINUTE


BOUNDS = [
    Bound("a shift's minutes", length, most=LONGEST, least=0),
    Bound("the year", lambda clock_in, *_: int(clock_in[:4]), most=LAST_YEAR, least=FIRST_YEAR),
]


def landmark(rng: Random, place: str) -> datetime:
    if not CHANGES[place] or rng.random() < 0.15:
        day = pick(rng, dates(FIRST_YEAR + 2, LAST_YEAR - 1))
        return datetime(day.year, day.month, day.day)
    month, first, hours = pick(rng, CHANGES[place])
    earliest = datetime(rng.randint(FIRST_YEAR, LAST_YEAR), month, first)
    return earliest + timedelta(days=6 - earliest.weekday(), hours=hours)


def generate(rng: Random) -> tuple[str, str, str]:
    place = pick(rng, tuple(CHANGES))
    short, long = rng.randint(2, 59), rng.randint(1_440, LONGEST)
    minutes = pick(rng, (0, 1, 60, short, short, short, 480, 720, 1_440, long, long, LONGEST))
    before = pick(rng, (0, minutes, *(rng.randint(0, minutes) for _ in range(4))))
    start = landmark(rng, place) - before * MINUTE
    return f"{start:%Y-%m-%dT%H:%MZ}", f"{start + minutes * MINUTE:%Y-%m-%dT%H:%MZ}", place


def validate(clock_in: object, clock_out: object, place: object) -> str | None:
    for stamp in (clock_in, clock_out):
        shape = "[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]Z"
        if not isinstance(stamp, str) or not re.fullmatch(shape, stamp):
            return "Write a stamp like '2023-05-06T21:00Z'."
        if not FIRST_YEAR <= int(stamp[:4]) <= LAST_YEAR:
            return f"Keep to the years {FIRST_YEAR} to {LAST_YEAR}."
    try:
        minutes = length(str(clock_in), str(clock_out))
    except ValueError:
        return "There is no such date."
    if not 0 <= minutes <= LONGEST:
        return f"A shift ends from 0 to {LONGEST:,} minutes after it begins."
    return None if place in tuple(CHANGES) else f"The place is one of {', '.join(CHANGES)}."
