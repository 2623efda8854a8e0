"""Few keys for the room there is, so that keys return, and values of every allowed kind."""

from collections.abc import Iterator
from random import Random
from typing import Any

Steps = list[list[Any]]

KEYS = [*"abcdefghij", "A", "ab", "set", "get"]
VALUES = [1, 2, 3, 4, 5, 6, 7, -1, 0, 0, None, None, "", "x", "a", True, False]


def generate(rng: Random) -> tuple[Steps, int]:
    capacity = rng.choice([1, 2, 2, 2, 3, 3, 4])
    count = rng.choice([0, 1, 2, 3, 4, 4, 5, 5, 6, 7, 9, 12])
    if rng.random() < 0.04:
        capacity, count = rng.randint(2, 10), 50
    keys = rng.sample(KEYS, capacity + rng.choice([0, 1, 1, 1, 2, 3]))
    filling = keys[: min(count, rng.choice([0, capacity]))]
    steps: Steps = [["set", key, rng.choice(VALUES)] for key in filling]
    for key in rng.choices(keys, k=count - len(filling)):
        steps.append(["set", key, rng.choice(VALUES)] if rng.random() < 0.55 else ["get", key])
    return steps, capacity


def simpler(steps: Steps, capacity: int) -> Iterator[tuple[Steps, int]]:
    """Changes to every step of a key at once."""
    keys = list(dict.fromkeys(step[1] for step in steps))
    for key in keys:
        yield [step for step in steps if step[1] != key], capacity - 1
    letters = {key: chr(ord("a") + index) for index, key in enumerate(keys)}
    yield [[action, letters[key], *value] for action, key, *value in steps], capacity


def validate(steps: object, capacity: object) -> str | None:
    if not isinstance(steps, list) or not all(isinstance(step, list) for step in steps):
        return "The steps are a list of lists, such as [['set', 'a', 1], ['get', 'a']]."
    for step in steps:
        if (step[:1], len(step)) not in [(["set"], 3), (["get"], 2)]:
            return "A step is ['set', key, value] or ['get', key]."
        if not isinstance(step[1], str) or not step[1]:
            return "A key must be text that is not empty."
        if not all(value is None or isinstance(value, int | str) for value in step[2:]):
            return "A value is a whole number, text, True, False or None."
    if type(capacity) is not int or capacity < 1:
        return "The capacity must be a whole number, 1 or more."
    return None
