"""Ranges whose numbers fall on, just inside and just outside the ends of the file."""

import re
from collections.abc import Iterator
from random import Random

HEADER = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})")
LARGE_SIZES = [99, 100, 256, 416, 1000, 1024, 4099]


def number(rng: Random, size: int) -> int:
    inside = rng.randrange(size)
    edges = [0, 1, max(size - 2, 0), size - 1, size, size + 1, 2 * size]
    return rng.choice([*edges, inside, inside, inside, size + inside, 10**19 + inside])


def generate(rng: Random) -> tuple[str, int]:
    size = rng.randint(1, 40) if rng.random() < 0.8 else rng.choice(LARGE_SIZES)
    numbers = sorted([number(rng, size), number(rng, size)])
    low, high = (str(value).zfill(3 if rng.random() < 0.03 else 0) for value in numbers)
    either = rng.choice([low, high])
    return "bytes=" + rng.choice([f"{low}-{high}"] * 2 + [f"{either}-", f"-{either}"]), size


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
            "and at most 30 digits in a number."
        )
    if match[1] and match[2] and int(match[2]) < int(match[1]):
        return "In 'bytes=A-B', B must not be less than A."
    if type(size) is not int or size < 1:
        return "The size must be a whole number, 1 or more."
    return None
