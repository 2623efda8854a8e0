"""Schedules written around the date, so that each field only just matches or only just misses."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from random import Random

FIELDS = [("day", 1, 31), ("month", 1, 12), ("weekday", 0, 7)]
NUMBER = r"(0|[1-9][0-9]?)"
ITEM = re.compile(rf"{NUMBER}|(?:\*|{NUMBER}-{NUMBER})(?:/{NUMBER})?")


def item(rng: Random, value: int, low: int, high: int) -> str:
    near = min(max(value + rng.choice([0, 0, 0, -1, 1]), low), high)
    anywhere = rng.randint(low, high)
    roll = rng.random()
    if roll < 0.35:
        return str(rng.choice([near, near, anywhere]))
    step = rng.choice([1, 2, 2, 3, 5, 7, 10, 31, max(value - low, 1)])
    if roll < 0.55:
        return rng.choice(["*", f"*/{step}", f"*/{step}"])
    first, last = sorted([rng.choice([near, near, low]), rng.choice([anywhere, anywhere, high])])
    if first == last:
        first, last = low, high
    return f"{first}-{last}" if roll < 0.8 else f"{first}-{last}/{step}"


def field(rng: Random, value: int, low: int, high: int, star_chance: float) -> str:
    if rng.random() < star_chance:
        return "*"
    if rng.random() < 0.04:  # A long list, in which any one item may decide.
        return ",".join(map(str, rng.sample(range(low, high + 1), rng.randint(5, high))))
    return ",".join(item(rng, value, low, high) for _ in range(rng.choice([1, 1, 1, 1, 2, 3])))


def generate(rng: Random) -> tuple[str, str]:
    year = rng.choice([2026, 2026, 2026, 2028, rng.randint(2000, 2199)])
    month = rng.choice([1, 12, rng.randint(1, 12), rng.randint(1, 12)])
    day = rng.choice([1, 31, rng.randint(1, 31), rng.randint(1, 31)])
    today = date(year, month, min(day, monthrange(year, month)[1]))
    weekday = today.isoweekday() % 7 or rng.choice([0, 7])
    fields = [
        field(rng, today.day, 1, 31, star_chance=0.25),
        field(rng, month, 1, 12, star_chance=0.65),
        field(rng, weekday, 0, 7, star_chance=0.25),
    ]
    return " ".join(fields), today.isoformat()


def simpler(schedule: str, when: str) -> Iterator[tuple[str, str]]:
    fields = schedule.split(" ")
    for index, text in enumerate(fields):
        for simple in ["*", *text.split(",")]:
            yield " ".join([*fields[:index], simple, *fields[index + 1 :]]), when


def item_objection(text: str, name: str, low: int, high: int) -> str | None:
    found = ITEM.fullmatch(text)
    if not found:
        return (
            f"{text!r} in the {name} field is not an item. Write one like 5, 1-5, *, 1-5/2 or */2, "
            "with no names or leading zeros."
        )
    single, first, last, step = found.groups()
    if any(number and not low <= int(number) <= high for number in (single, first, last)):
        return f"Numbers in the {name} field run from {low} to {high}."
    if first and int(first) >= int(last):
        return f"In the range {first}-{last}, the first number must be below the second."
    if step and not 1 <= int(step) <= 31:
        return "The number after a slash runs from 1 to 31."
    return None


def validate(schedule: object, when: object) -> str | None:
    if not isinstance(schedule, str) or schedule.count(" ") != 2:
        return 'Write the schedule as day, month and weekday with single spaces, like "15 * *".'
    for text, (name, low, high) in zip(schedule.split(" "), FIELDS, strict=True):
        for part in text.split(","):
            if objection := item_objection(part, name, low, high):
                return objection
    if not isinstance(when, str) or not re.fullmatch(r"2[01]\d\d-\d\d-\d\d", when, re.ASCII):
        return 'Write the date in quotes, like "2026-01-15", with a year from 2000 to 2199.'
    try:
        date.fromisoformat(when)
    except ValueError:
        return f"{when} is not on the calendar. Ask about a real date."
    return None
