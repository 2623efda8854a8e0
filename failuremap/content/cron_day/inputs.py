"""Schedules written around the date, so that each field only just matches or only just misses."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from random import Random

from failuremap.awkward import Bound, dates, pick

FIRST_YEAR, LAST_YEAR = 1970, 9999
MOST_ITEMS = 40
LONGEST_STEP = 31


def most_items(schedule: str, when: str) -> int:
    return max(text.count(",") + 1 for text in schedule.split(" "))


def longest_step(schedule: str, when: str) -> int | None:
    return max(map(int, re.findall("/([0-9]+)", schedule)), default=None)


BOUNDS = [
    Bound("the year", lambda _, when: int(when[:4]), most=LAST_YEAR, least=FIRST_YEAR),
    Bound("items in a field", most_items, most=MOST_ITEMS, least=1),
    Bound("a step", longest_step, most=LONGEST_STEP, least=1),
]

FIELDS = [("day", 1, 31), ("month", 1, 12), ("weekday", 0, 7)]
NUMBER = "([0-9]{1,2})"
ITEM = re.compile(rf"{NUMBER}|(?:\*|{NUMBER}-{NUMBER})(?:/{NUMBER})?")


def item(rng: Random, value: int, low: int, high: int) -> str:
    near = min(max(value + pick(rng, (0, 0, 0, -1, 1)), low), high)
    anywhere = pick(rng, range(low, high + 1))
    width = "02" if rng.random() < 0.08 else ""
    roll = rng.random()
    if roll < 0.35:
        return format(pick(rng, (near, near, anywhere)), width)
    step = format(pick(rng, (1, 2, 2, 3, 5, 7, 10, 31, anywhere or 1, max(value - low, 1))), width)
    if roll < 0.55:
        return pick(rng, ("*", f"*/{step}", f"*/{step}"))
    first, last = sorted([pick(rng, (near, near, low)), pick(rng, (anywhere, anywhere, high))])
    if first == last:
        first, last = low, high
    span = f"{first:{width}}-{last:{width}}"
    return span if roll < 0.75 else f"{span}/{step}"


def long_list(rng: Random, value: int, low: int, high: int) -> str:
    """Only the last item may match."""
    others = [str(n) for n in range(low, high + 1) if (n - value) % 7]
    count = pick(rng, (5, 8, 11, 13, 21, 32, MOST_ITEMS, MOST_ITEMS))
    return ",".join([*rng.choices(others, k=count - 1), item(rng, value, low, high)])


def field(rng: Random, value: int, low: int, high: int) -> str:
    roll = rng.random()
    if roll < 0.04:
        return long_list(rng, value, low, high)
    if roll < 0.12:  # Every value or nearly, with no star.
        return pick(rng, (f"{low}-{high}", f"1-{high}", f"{low}-{high - 1}", f"1-{high}/1"))
    return ",".join([item(rng, value, low, high) for _ in range(pick(rng, (1, 1, 1, 1, 2, 2, 3)))])


def some_date(rng: Random) -> date:
    roll = rng.random()
    if roll < 0.15:
        return pick(rng, dates(FIRST_YEAR, LAST_YEAR))
    year = pick(rng, range(FIRST_YEAR, 2500) if roll < 0.3 else (2026, 2026, 2028))
    month, day = pick(rng, (1, 12, *range(1, 13))), pick(rng, (1, 1, 1, 31, 31, *range(1, 32)))
    today = date(year, month, day if day < 29 else min(day, monthrange(year, month)[1]))
    # Sunday has two numbers, and so most ways to go wrong.
    return date.fromordinal(today.toordinal() // 7 * 7) if roll > 0.8 else today


def generate(rng: Random) -> tuple[str, str]:
    today = some_date(rng)
    values = (today.day, today.month, today.isoweekday() % 7 or pick(rng, (0, 7)))
    # Where the other fields are stars, nothing can hide a mistake in this one.
    shape = pick(rng, ("x**", "x**", "*x*", "**x", "**x", "x*x", "x*x", "x*x", "x*x", "xxx", "xxx"))
    fields = [
        mark if mark == "*" else field(rng, value, low, high)
        for mark, value, (_, low, high) in zip(shape, values, FIELDS, strict=True)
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
            "with no names, and one or two digits in a number."
        )
    single, first, last, step = found.groups()
    if any(number and not low <= int(number) <= high for number in (single, first, last)):
        return f"Numbers in the {name} field run from {low} to {high}."
    if first and int(first) >= int(last):
        return f"In the range {first}-{last}, the first number must be below the second."
    if step and not 1 <= int(step) <= LONGEST_STEP:
        return f"The number after a slash runs from 1 to {LONGEST_STEP}."
    return None


def validate(schedule: object, when: object) -> str | None:
    if not isinstance(schedule, str) or schedule.count(" ") != 2:
        return 'Write the schedule as day, month and weekday with single spaces, like "15 * *".'
    for text, (name, low, high) in zip(schedule.split(" "), FIELDS, strict=True):
        if text.count(",") >= MOST_ITEMS:
            return f"Keep the {name} field to {MOST_ITEMS} items."
        for part in text.split(","):
            if objection := item_objection(part, name, low, high):
                return objection
    if not isinstance(when, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", when, re.ASCII):
        return 'Write the date in quotes, like "2026-01-15".'
    if not FIRST_YEAR <= int(when[:4]) <= LAST_YEAR:
        return f"Choose a year from {FIRST_YEAR} to {LAST_YEAR}."
    try:
        date.fromisoformat(when)
    except ValueError:
        return f"{when} is not on the calendar. Ask about a real date."
    return None
