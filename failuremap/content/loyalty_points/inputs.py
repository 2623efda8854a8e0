"""Scans of the same card that begin together, end together, or overlap by a tick."""

from collections.abc import Callable
from random import Random
from typing import Any

from failuremap.awkward import Bound, pick, spoil

Scans = list[list[Any]]

MOST_POINTS, MOST_TICKS, MOST_SCANS = 10_000, 60, 40


def largest(part: int) -> Callable[[object, Scans], int | None]:
    return lambda _, scans: max((scan[part] for scan in scans), default=None)


BOUNDS = [
    Bound("scans", lambda _, scans: len(scans), most=MOST_SCANS, least=0),
    Bound("a balance", lambda balances, _: max(balances.values()), most=MOST_POINTS, least=0),
    Bound("a tick", largest(0), most=MOST_TICKS, least=0),
    Bound("points", largest(3), most=MOST_POINTS, least=0),
    Bound("a delay", largest(4), most=MOST_TICKS, least=0),
]
LARGE: tuple[Scans, ...] = (
    [[0, "a", f"r{n}", n + 1, 1] for n in range(MOST_SCANS)],
    [[n, "a", f"r{n % 35}", 1, 2] for n in range(MOST_SCANS)],
    [[0, "a", "r1", 1, MOST_TICKS], [MOST_TICKS, "a", "r2", 2, 0]],
    [[0, "a", "r1", 0, 0]],
    [],
)


def set_pieces() -> list[tuple[object, ...]]:
    """Empty text names a card or a receipt as well as any other."""
    return [({"": 0}, [[0, "", "", 5, 1], [9, "", "", 5, 1], [0, "", "r", 2, 1]])]


def generate(rng: Random) -> tuple[dict[str, int], Scans]:
    if rng.random() < 0.08:
        return {"a": 0}, pick(rng, LARGE)
    cards = ["a", pick(rng, ("b", "A", spoil(rng, "a")))][: pick(rng, (1, 1, 2))]
    balances = {card: pick(rng, (0, 0, 100, 100, 9_995, MOST_POINTS)) for card in cards}
    worths = (1, 2, 4, 8, 16, 32, pick(rng, (0, 0, MOST_POINTS)))
    receipts = [
        [pick(rng, cards), name, pick(rng, worths), rng.randrange(3)]
        for name in ("r1", "r2", "r3", "r4", "R1", spoil(rng, "r5"))
    ]
    return balances, [[rng.randrange(4), *r] for r in rng.choices(receipts, k=rng.randint(2, 4))]


def within(most: int, *numbers: object) -> bool:
    return all(type(number) is int and 0 <= number <= most for number in numbers)


def validate(balances: object, scans: object) -> str | None:
    if not isinstance(balances, dict) or not all(isinstance(card, str) for card in balances):
        return "The balances are a dictionary such as {'c7': 100}."
    if not isinstance(scans, list) or not all(isinstance(s, list) and len(s) == 5 for s in scans):
        return "The scans are a list of [tick, card, receipt, points, delay]."
    if not within(MOST_POINTS, *balances.values(), *(scan[3] for scan in scans)):
        return f"Balances and points are whole numbers from 0 to {MOST_POINTS:,}."
    known: dict[str, object] = {}
    for tick, card, receipt, points, delay in scans:
        if not within(MOST_TICKS, tick, delay):
            return f"Ticks and delays are whole numbers from 0 to {MOST_TICKS}."
        if not isinstance(receipt, str) or card not in list(balances):
            return "A receipt is text, and each card must be in the balances."
        if known.setdefault(receipt, (card, points, delay)) != (card, points, delay):
            return "A receipt always comes with the same card, points and delay."
    return f"Keep to {MOST_SCANS} scans." if len(scans) > MOST_SCANS else None
