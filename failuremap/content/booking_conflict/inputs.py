"""Spans on a short stretch of time, so that they often touch, nest and coincide."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from random import Random

from failuremap.awkward import Bound, magnitudes, pick

Span = list[int]

LAST_HOUR = 1_000_000
MOST_BOOKINGS = 1_200
BOUNDS = [
    Bound("bookings", lambda bookings, _: len(bookings), most=MOST_BOOKINGS, least=0),
    Bound("a booking's start", lambda bookings, _: min(chain(*bookings), default=None), least=0),
    Bound("a booking's end", lambda bookings, _: max(chain(*bookings), default=None), LAST_HOUR),
    Bound("the request's start", lambda _, request: request[0], least=0),
    Bound("the request's end", lambda _, request: request[1], most=LAST_HOUR),
]

# Just short of the end of a day and of a week, and of the hours 100, 256 and 1,000.
ORIGINS = (0, 0, 0, 0, 0, 0, 8, 20, 95, 164, 252, 995)
# Few inputs lie far out, so that a repair which counts through the hours has time to.
FAR_ORIGINS = (8_757, 9_997, 65_533, 99_997, 490_000)
# One long block, or many blocks. A mixture would be too slow for a repair that joins pairs.
CROWDS = (
    ("chain", 129), ("chain", MOST_BOOKINGS), ("apart", 129), ("apart", MOST_BOOKINGS),
    ("pile", 257),
)  # fmt: skip


def short_stretch(rng: Random, origin: int, scale: int) -> tuple[list[Span], Span]:
    count, hours = pick(rng, (0, 1, 1, 2, 2, 3, 3, 4, 5, 7)), pick(rng, (4, 8, 12, 24))
    if rng.random() < 0.04:
        count, hours = pick(rng, ((12, 24), (25, 100), (25, 100), (60, 300)))

    def span(longest: int) -> Span:
        start = origin + scale * int(rng.random() * hours)
        return [start, start + scale * (1 + int(rng.random() * longest))]

    bookings = [span(pick(rng, (1, 2, 2, 3, min(hours, 16)))) for _ in range(count)]
    request = span(pick(rng, (1, 3, hours)))
    if bookings and rng.random() < 0.5:
        edges = {*request, *pick(rng, bookings), *pick(rng, bookings)}
        request = sorted(rng.sample(sorted(edges), 2))
    elif rng.random() < 0.2:
        request = [origin, origin + scale * 2 * hours]
    return bookings, request


def end_of_time(rng: Random) -> tuple[list[Span], Span]:
    """The last hour is booked, by a short booking or by one of many years."""
    start, asked = pick(rng, ((0, LAST_HOUR - 1), (LAST_HOUR - 1, 1)))
    return [[start, LAST_HOUR], [1, 3]], [asked, LAST_HOUR]


def scattered(rng: Random) -> tuple[list[Span], Span]:
    """Hours with different numbers of digits, and bookings that last for years."""
    *bookings, request = (sorted(rng.sample((9, 24, *magnitudes(100_001)), 2)) for _ in range(3))
    return [[100_000, 100_001], [70_000, 70_001], *bookings, [2_000, 2_001]], request


@cache
def crowd(shape: str, count: int) -> tuple[list[Span], Span]:
    """The same at every draw, so that each of these slow inputs is judged once."""
    if shape == "pile":
        return [[1, 3] for _ in range(count - 1)] + [[3, 4]], [2, 3]
    bookings = [[2 * n, 2 * n + (2 if shape == "chain" else 1)] for n in range(count)]
    Random(count).shuffle(bookings)
    return bookings, [1, 2] if shape == "chain" else [0, 2 * count]


def generate(rng: Random) -> tuple[list[Span], Span]:
    roll = rng.random()
    if roll < 0.01:
        return crowd(*pick(rng, CROWDS))
    if roll < 0.018:
        return end_of_time(rng)
    if roll < 0.024:
        return scattered(rng)
    origin = pick(rng, FAR_ORIGINS if roll < 0.03 else ORIGINS)
    return short_stretch(rng, origin, pick(rng, (1, 1, 1, 1, 1, 1, 1, 1, 1, 24)))


def simpler(bookings: list[Span], request: Span) -> Iterator[tuple[list[Span], Span]]:
    """Only the order of the hours matters, so number them afresh from 0."""
    hours = sorted({hour for span in [*bookings, request] for hour in span})
    ranks = {hour: rank for rank, hour in enumerate(hours)}
    *spans, asked = ([ranks[hour] for hour in span] for span in [*bookings, request])
    yield spans, asked


def validate(bookings: object, request: object) -> str | None:
    if not isinstance(bookings, list):
        return "The bookings are a list of [start, end] lists, such as [[9, 11], [14, 15]]."
    if len(bookings) > MOST_BOOKINGS:
        return f"Keep to {MOST_BOOKINGS:,} bookings."
    for span in [*bookings, request]:
        if not isinstance(span, list) or len(span) != 2:
            return "Write the bookings and then the request like this: [[9, 11]], [10, 12]."
        if not all(type(hour) is int and 0 <= hour <= LAST_HOUR for hour in span):
            return f"Hours are whole numbers from 0 to {LAST_HOUR:,}."
        if span[0] >= span[1]:
            return f"{span} must start before it ends."
    return None
