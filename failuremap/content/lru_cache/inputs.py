"""Few keys for the room there is, so that keys return, and values of every allowed kind."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.awkward import Bound, pick

Steps = list[list[Any]]

MOST_STEPS, LARGEST_CAPACITY = 2_500, 1_000_000
LONGEST_TEXT, MOST_DIGITS = 1_000, 30


def longest_key(steps: Steps, capacity: int) -> int | None:
    return max((len(step[1]) for step in steps), default=None)


def longest_value(steps: Steps, kind: type) -> int | None:
    sign = "-" if kind is int else ""
    values = [value for step in steps for value in step[2:] if type(value) is kind]
    return max((len(str(value).removeprefix(sign)) for value in values), default=None)


BOUNDS = [
    Bound("steps", lambda steps, _: len(steps), most=MOST_STEPS, least=0),
    Bound("the capacity", lambda _, capacity: capacity, most=LARGEST_CAPACITY, least=1),
    Bound("a key's length", longest_key, most=LONGEST_TEXT, least=1),
    Bound("a value's length", lambda steps, _: longest_value(steps, str), most=LONGEST_TEXT),
    Bound("a value's digits", lambda steps, _: longest_value(steps, int), most=MOST_DIGITS),
]

KEYS = (*"abcdefghij", "A", "ab", "set", "get")
# Keys that a careless repair takes for one another, or for something of its own.
LOOKALIKES = (
    ("a", "A", "a ", " a", "a\n", "a\x00"),
    ("1", "01", "1.0", "+1", "\u0661", "\xb9", "0"),
    ("ss", "SS", "\xdf", "k", "\u212a"),
    ("e", "?", *awkward.COMBINING, *awkward.ASTRAL),
    ("ab", "ba", "Aa", "BB", "a", "b"),
    ("a", "b", "a,b", "a b", "a|b", "a:b", "a;b"),
    ("hits", "cache", "capacity", "order", "head", "tail", "None", "_a"),
    (" ", "  ", "\t", "\n", "\x00", "\xa0"),
)
VALUES = (1, 1, 2, 3, 4, 5, 6, 7, -1, 0, 0, None, None, "", "x", "a", True, False)
# What a repair might convert, or use to mean that a key is absent.
AWKWARD_VALUES = (
    "get", "set", "0", "1", " x ", "X", *awkward.WORDS,
    -2, -999, -9999, -(2**31), -(2**63), 257, 2**31, 2**53 + 1, 2**64, 10**MOST_DIGITS - 1,
)  # fmt: skip
# Capacity, keys and steps.
LARGE = (
    (LARGEST_CAPACITY, 2_100, 2_200), (1_025, 1_100, MOST_STEPS), (300, 310, 600),
    (257, 258, 258), (101, 110, 300), (4, 5, 2_000),
)  # fmt: skip


@cache
def large(capacity: int, keys: int, count: int) -> Steps:
    """Set each key, then return to them at random. The same at every draw, so judged once."""
    rng = Random(capacity)
    names = [f"{n:x}" for n in range(keys)]
    steps: Steps = [["set", name, 1] for name in names]
    for key in rng.choices(names, k=count - keys):
        steps.append(["set", key, 2] if rng.random() < 0.3 else ["get", key])
    return steps


def every_trap() -> tuple[Steps, int]:
    """Each awkward text as a key, and each awkward value: all are set, and then all are read."""
    values = [*awkward.MARKERS, *AWKWARD_VALUES, *awkward.TEXT]
    keys = [*awkward.TEXT, *(f"a{piece}" for piece in awkward.TEXT), "a", *awkward.ENCLOSED]
    steps = [["set", key, values[n % len(values)]] for n, key in enumerate(keys)]
    return [*steps, *(["get", key] for key in keys)], len(keys)


def long_texts(place: int) -> Steps:
    """Two keys that differ in one place only."""
    key, other = ("k" * place + letter + "k" * (LONGEST_TEXT - 1 - place) for letter in "ab")
    return [["set", key, "v" * LONGEST_TEXT], ["get", other]]


def some_keys(rng: Random, count: int) -> list[str]:
    roll = rng.random()
    if roll < 0.15:
        keys = pick(rng, LOOKALIKES)
        return rng.sample(keys, min(count, len(keys)))
    if roll < 0.25:
        return ["a", *(awkward.spoil(rng, pick(rng, ("", "a"))) for _ in range(count))]
    return rng.sample(KEYS, count)


def some_values(rng: Random) -> tuple[object, ...]:
    roll = rng.random()
    if roll < 0.25:
        return pick(rng, AWKWARD_VALUES), pick(rng, AWKWARD_VALUES), awkward.text(rng)
    return (0, False, 1, True) if roll < 0.32 else VALUES


def generate(rng: Random) -> tuple[Steps, int]:
    capacity = pick(rng, (1, 2, 2, 2, 3, 3, 4))
    count = pick(rng, (0, 1, 2, 3, 4, 4, 5, 5, 6, 7, 9, 12))
    roll = rng.random()
    if roll < 0.009:
        capacity, key_count, count = pick(rng, LARGE)
        return large(capacity, key_count, count), capacity
    if roll < 0.011:
        return every_trap()
    if roll < 0.017:
        return long_texts(pick(rng, (0, LONGEST_TEXT // 2, LONGEST_TEXT - 1))), 1
    if roll < 0.04:
        capacity, count = rng.randint(2, 11), 50
    keys, values = some_keys(rng, capacity + pick(rng, (0, 1, 1, 1, 2, 3))), some_values(rng)
    filling = keys[: min(count, pick(rng, (0, capacity)))]
    steps: Steps = [["set", key, pick(rng, values)] for key in filling]
    for key in rng.choices(keys, k=count - len(filling)):
        steps.append(["set", key, pick(rng, values)] if rng.random() < 0.55 else ["get", key])
    return steps, capacity


def simpler(steps: Steps, capacity: int) -> Iterator[tuple[Steps, int]]:
    """Changes to every step of a key at once."""
    keys = list(dict.fromkeys(step[1] for step in steps))
    for key in keys[:20]:
        yield [step for step in steps if step[1] != key], capacity - 1
    letters = {key: chr(ord("a") + index) for index, key in enumerate(keys)}
    yield [[action, letters[key], *value] for action, key, *value in steps], capacity


def validate(steps: object, capacity: object) -> str | None:
    if not isinstance(steps, list) or not all(isinstance(step, list) for step in steps):
        return "The steps are a list of lists, such as [['set', 'a', 1], ['get', 'a']]."
    if len(steps) > MOST_STEPS:
        return f"Keep to {MOST_STEPS:,} steps."
    for step in steps:
        if (step[:1], len(step)) not in [(["set"], 3), (["get"], 2)]:
            return "A step is ['set', key, value] or ['get', key]."
        if not isinstance(step[1], str) or not 1 <= len(step[1]) <= LONGEST_TEXT:
            return f"A key must be text of 1 to {LONGEST_TEXT:,} characters."
        if not all(value is None or isinstance(value, int | str) for value in step[2:]):
            return "A value is a whole number, text, True, False or None."
        if isinstance(step[-1], str) and len(step[-1]) > LONGEST_TEXT:
            return f"Keep a value to {LONGEST_TEXT:,} characters."
        if isinstance(step[-1], int) and abs(step[-1]) >= 10**MOST_DIGITS:
            return f"Keep a value to {MOST_DIGITS} digits."
    if type(capacity) is not int or not 1 <= capacity <= LARGEST_CAPACITY:
        return f"The capacity must be a whole number from 1 to {LARGEST_CAPACITY:,}."
    return None
