"""A few tables whose meals overlap. Most runs end with a bill for each."""

from random import Random
from typing import Any

from failuremap.awkward import Bound, magnitudes, pick

Steps = list[list[Any]]

LAST_TABLE, MOST_STEPS = 300, 700
DISHES = ("soup", "pie", "tea")
BOUNDS = [
    Bound("steps", len, most=MOST_STEPS, least=0),
    Bound("a table", lambda steps: max((s[1] for s in steps), default=None), LAST_TABLE, 1),
]
EVERY_TABLE = range(1, LAST_TABLE + 1)
LARGE: tuple[Steps, ...] = (
    [*(["order", n, DISHES[n % 3]] for n in EVERY_TABLE), *(["bill", n] for n in EVERY_TABLE)],
    [*(["order", 1, "tea"] for _ in range(MOST_STEPS - 2)), ["move", 1, 2], ["bill", 2]],
    [["order", 1, "tea"], ["bill", 1]],
    [],
)


def generate(rng: Random) -> tuple[Steps]:
    if rng.random() < 0.05:
        return (pick(rng, LARGE),)
    tables = rng.sample((1, 2, 3, 11, *magnitudes(LAST_TABLE)), pick(rng, (1, 2, 2, 3, 4)))
    steps: Steps = []
    for table in rng.choices(tables, k=rng.randint(1, 10)):
        order = ["order", table, pick(rng, DISHES)]
        steps.append(pick(rng, [*[order] * 3, ["move", table, pick(rng, tables)], ["bill", table]]))
    return ([*steps, *(["bill", table] for table in tables)],)


def validate(steps: object) -> str | None:
    if not isinstance(steps, list) or not all(isinstance(step, list) for step in steps):
        return "The steps are a list of lists, such as [['order', 4, 'tea'], ['bill', 4]]."
    for step in steps:
        if (step[:1], len(step)) not in [(["order"], 3), (["move"], 3), (["bill"], 2)]:
            return "A step is ['order', table, dish], ['move', table, other] or ['bill', table]."
        tables = step[1:] if step[0] == "move" else step[1:2]
        if not all(type(table) is int and table in EVERY_TABLE for table in tables):
            return f"A table is a whole number from 1 to {LAST_TABLE}."
        if step[0] == "order" and step[2] not in DISHES:
            return "A dish is 'soup', 'pie' or 'tea'."
    return f"Keep to {MOST_STEPS} steps." if len(steps) > MOST_STEPS else None
