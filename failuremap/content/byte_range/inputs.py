"""Ranges whose numbers fall on, just inside and just outside the ends of the file."""

import re
from collections.abc import Iterator
from random import Random

from failuremap.awkward import Bound, magnitudes, pick

LARGEST_SIZE = 2**63 - 1
MOST_DIGITS = 30
BOUNDS = [
    Bound("the size", lambda _, size: size, most=LARGEST_SIZE, least=1),
    Bound("digits", lambda header, _: max(map(len, header[6:].split("-"))), MOST_DIGITS, least=1),
]

HEADER = re.compile(rf"bytes=([0-9]{{0,{MOST_DIGITS}}})-([0-9]{{0,{MOST_DIGITS}}})")
LARGE_SIZES = (416, 417, 1024, 4099, 5 * 10**9, *magnitudes(LARGEST_SIZE), *[LARGEST_SIZE] * 5)
LARGE_NUMBERS = magnitudes(10**MOST_DIGITS - 1)


def number(rng: Random, size: int) -> int:
    if rng.random() < 0.12:
        return pick(rng, LARGE_NUMBERS)
    inside = rng.randrange(size)
    edges = (0, 1, max(size - 2, 0), size - 1, size, size + 1, 2 * size)
    return pick(rng, (*edges, inside, inside, inside, size + inside))


def written(rng: Random, value: int) -> str:
    if rng.random() < 0.92:
        return str(value)
    return pick(rng, (f"0{value}"[-MOST_DIGITS:], f"{value:03}", str(value).zfill(MOST_DIGITS)))


def generate(rng: Random) -> tuple[str, int]:
    size = rng.randint(1, pick(rng, (3, 40, 40))) if rng.random() < 0.7 else pick(rng, LARGE_SIZES)
    low, high = (written(rng, value) for value in sorted([number(rng, size), number(rng, size)]))
    either = pick(rng, (low, high))
    return "bytes=" + pick(rng, [f"{low}-{high}"] * 2 + [f"{either}-", f"-{either}"]), size


def simpler(header: str, size: int) -> Iterator[tuple[str, int]]:
    """The numbers matter only beside the size, so they have to shrink together."""
    for small in range(1, 4):
        for low in range(5):
            yield f"bytes=-{low}", small
            yield f"bytes={low}-", small
            yield from ((f"bytes={low}-{high}", small) for high in range(low, 5))


def validate(header: object, size: object) -> str | None:
    match = HEADER.fullmatch(header) if isinstance(header, str) else None
    if not match or not any(match.groups()):
        return (
            "Write the header like 'bytes=2-5', 'bytes=2-' or 'bytes=-3', with no spaces "
            f"and at most {MOST_DIGITS} digits in a number."
        )
    if match[1] and match[2] and int(match[2]) < int(match[1]):
        return "In 'bytes=A-B', B must not be less than A."
    if type(size) is not int or not 1 <= size <= LARGEST_SIZE:
        return "The size must be a whole number from 1 to 2**63 - 1."
    return None
