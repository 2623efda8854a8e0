"""Lopsided traffic, idle docks, and docks with a single trip."""

from collections.abc import Iterator
from random import Random
from typing import Any

from failuremap.awkward import Bound, magnitudes, pick, sizes
from failuremap.frames import Table, table_objection

MOST_DOCKS, MOST_TRIPS = 20, 10**6
BOUNDS = [
    Bound("docks", lambda trips: len(trips["rows"]), most=MOST_DOCKS, least=1),
    Bound("a count", lambda trips: max(max(row[1:]) for row in trips["rows"]), most=MOST_TRIPS),
]


def generate(rng: Random) -> tuple[Table]:
    count = pick(rng, sizes(MOST_DOCKS) if rng.random() < 0.08 else (1, 2, 3, 3, 4, 5))
    docks = list("ABCDEFGHIJKLMNOPQRST"[:count])
    rows = []
    for dock in docks:
        counts = pick(rng, ((0,), (0, 0, 1), range(10), range(100), magnitudes(MOST_TRIPS)))
        rows.append([dock, *(pick(rng, counts) for _ in docks)])
    return ({"columns": ["from", *docks], "rows": rows},)


def simpler(trips: Table) -> Iterator[tuple[Table]]:
    for gone in range(1, len(trips["columns"])):
        lines = [line[:gone] + line[gone + 1 :] for line in (trips["columns"], *trips["rows"])]
        yield ({"columns": lines[0], "rows": lines[1:gone] + lines[gone + 1 :]},)


def validate(trips: Any) -> str | None:
    docks = trips["columns"][1:]
    kinds: dict[str, Any] = {"from": "text", **dict.fromkeys(docks, range(MOST_TRIPS + 1))}
    if objection := table_objection(trips, MOST_DOCKS, **kinds):
        return objection
    if [row[0] for row in trips["rows"]] != docks:
        return "Give each dock a row, in the order of the columns."
    return None
