"""Customers with several cards or none, and orders that look alike."""

from random import Random
from typing import Any

from failuremap.awkward import WORDS, Bound, pick, sizes
from failuremap.frames import Table, table_objection

MOST_ROWS, MOST_POUNDS = 300, 10**6
CUSTOMERS = ("hotel", "bakery", "school", "Hotel", "hotel ", "", *WORDS[:2])
REGIONS = ("North", "East", "West", "South", "north", "Unlisted", "nan")
BOUNDS = [
    Bound("orders", lambda orders, _: len(orders["rows"]), most=MOST_ROWS, least=1),
    Bound("cards", lambda _, cards: len(cards["rows"]), most=MOST_ROWS, least=1),
    Bound("pounds", lambda orders, _: max(row[1] for row in orders["rows"]), most=MOST_POUNDS),
]


def generate(rng: Random) -> tuple[Table, Table]:
    customers = CUSTOMERS[: rng.randint(2, len(CUSTOMERS))]
    counts: tuple[int, ...] = (1, 2, 3, 5, 8)
    if rng.random() < 0.1:
        customers += tuple(f"shop {number}" for number in range(120))
        counts = sizes(MOST_ROWS)[-2:]
    amounts = (0, 50, 50, 50, rng.randint(1, 999), rng.randint(1, 999), MOST_POUNDS)
    orders = [[pick(rng, customers), pick(rng, amounts)] for _ in range(pick(rng, counts))]
    saves = rng.sample(range(1, 1_200), pick(rng, counts))
    cards = [[pick(rng, customers), pick(rng, REGIONS), saved] for saved in saves]
    return (
        {"columns": ["customer", "pounds"], "rows": orders},
        {"columns": ["customer", "region", "saved"], "rows": cards},
    )


def validate(orders: object, cards: Any) -> str | None:
    objection = table_objection(
        orders, MOST_ROWS, customer="text", pounds=range(MOST_POUNDS + 1)
    ) or table_objection(cards, MOST_ROWS, customer="text", region="text", saved=range(10**9))
    if not objection and len({row[2] for row in cards["rows"]}) < len(cards["rows"]):
        return "Give each card a different number in saved."
    return objection
