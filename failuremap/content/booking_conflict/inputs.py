"""Spans on a short stretch of time, so that they often touch, nest and coincide."""

from collections.abc import Iterator
from random import Random

Span = list[int]


def generate(rng: Random) -> tuple[list[Span], Span]:
    count, hours = rng.choice([0, 1, 1, 2, 2, 3, 3, 4, 5, 7]), rng.choice([4, 8, 12, 24])
    if rng.random() < 0.04:
        count, hours = 25, 100
    origin, scale = rng.choice([0, 0, 0, 0, 8, 95, 490_000]), rng.choice([1] * 9 + [24])

    def span(longest: int) -> Span:
        start = rng.randrange(hours)
        return [origin + scale * start, origin + scale * (start + rng.randint(1, longest))]

    bookings = [span(rng.choice([1, 2, 2, 3, min(hours, 16)])) for _ in range(count)]
    request = span(rng.choice([1, 3, hours]))
    if bookings and rng.random() < 0.5:
        edges = {*request, *rng.choice(bookings), *rng.choice(bookings)}
        request = sorted(rng.sample(sorted(edges), 2))
    elif rng.random() < 0.2:
        request = [origin, origin + scale * 2 * hours]
    return bookings, request


def simpler(bookings: list[Span], request: Span) -> Iterator[tuple[list[Span], Span]]:
    """Only the order of the hours matters, so number them afresh from 0."""
    hours = sorted({hour for span in [*bookings, request] for hour in span})
    *spans, asked = ([hours.index(hour) for hour in span] for span in [*bookings, request])
    yield spans, asked


def validate(bookings: object, request: object) -> str | None:
    if not isinstance(bookings, list):
        return "The bookings are a list of [start, end] lists, such as [[9, 11], [14, 15]]."
    for span in [*bookings, request]:
        if not isinstance(span, list) or len(span) != 2:
            return "Write the bookings and then the request like this: [[9, 11]], [10, 12]."
        if not all(type(hour) is int and hour >= 0 for hour in span):
            return "Hours are whole numbers, from 0 up."
        if span[0] >= span[1]:
            return f"{span} must start before it ends."
    return None
