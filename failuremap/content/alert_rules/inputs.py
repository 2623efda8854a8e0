"""Rules that differ in one part only, and values on and beside their limits."""

from random import Random
from typing import Any

from failuremap.awkward import Bound, magnitudes, pick, spoil

Rules = list[list[Any]]
Samples = list[dict[str, int]]

MOST, LARGEST = 120, 2**63
SIDES = ("above", "below")
BOUNDS = [
    Bound("rules", lambda rules, _: len(rules), most=MOST, least=0),
    Bound("samples", lambda _, samples: len(samples), most=MOST, least=0),
    Bound("a limit", lambda rules, _: max((abs(r[2]) for r in rules), default=0), most=LARGEST),
]
LARGE: tuple[tuple[Rules, Samples], ...] = (
    ([["cpu", SIDES[n % 2], n] for n in range(MOST)], [{"cpu": 60}]),
    ([["cpu", "above", 60], ["fan", "below", 1]], [{"cpu": n} for n in range(MOST)]),
    ([["cpu", "below", LARGEST], ["cpu", "above", -LARGEST]], [{"cpu": LARGEST - 1}]),
)


def set_pieces() -> list[tuple[object, ...]]:
    """The furthest values, on a metric with the shortest name."""
    far = 2**63
    rules = [["", side, limit] for side in ("above", "below") for limit in (far - 1, 1 - far)]
    return [(rules, [{"": value} for value in (far, far - 1, -far, 1 - far)])]


def generate(rng: Random) -> tuple[Rules, Samples]:
    if rng.random() < 0.03:
        return pick(rng, LARGE)
    metrics = ["cpu", "disk", pick(rng, ("fan", "CPU", "cpu above", spoil(rng, "cpu")))]
    middle = pick(rng, (0, 0, 90, -5, pick(rng, magnitudes(LARGEST - 2))))
    rules: Rules = [
        [pick(rng, metrics), pick(rng, SIDES), middle + rng.randint(-1, 1)]
        for _ in range(pick(rng, (0, 1, 2, 2, 3, 5)))
    ]
    samples = [
        {metric: middle + rng.randint(-2, 2) for metric in metrics if rng.random() < 0.8}
        for _ in range(pick(rng, (0, 1, 1, 2, 3)))
    ]
    return rules, samples


def validate(rules: object, samples: object) -> str | None:
    if not isinstance(rules, list) or not all(
        isinstance(rule, list) and len(rule) == 3 and rule[1] in SIDES for rule in rules
    ):
        return "The rules are a list such as [['disk', 'above', 90], ['fan', 'below', 10]]."
    if not isinstance(samples, list) or not all(isinstance(sample, dict) for sample in samples):
        return "The samples are a list of dictionaries, such as [{'disk': 99}]."
    pairs = [(rule[0], rule[2]) for rule in rules]
    for metric, number in pairs + [pair for sample in samples for pair in sample.items()]:
        if not isinstance(metric, str):
            return "A metric is text."
        if type(number) is not int or abs(number) > LARGEST:
            return "A value or a limit is a whole number, no further from zero than 2**63."
    return f"Keep to {MOST} rules and samples." if max(len(rules), len(samples)) > MOST else None
