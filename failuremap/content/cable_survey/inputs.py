"""A few ends in mixed case, with names that run together into the same text."""

from random import Random

from failuremap import awkward
from failuremap.awkward import Bound, pick

MOST_SIGHTINGS, LONGEST_NAME = 400, 80
SIGNS = (*"-:/,; _", *awkward.METACHARACTERS, "'", '"')


def longest_name(sightings: list[list[str]]) -> int | None:
    return max((len(end) for ends in sightings for end in ends), default=None)


BOUNDS = [
    Bound("sightings", len, most=MOST_SIGHTINGS, least=0),
    Bound("a name's length", longest_name, most=LONGEST_NAME, least=1),
]
LARGE: tuple[list[list[str]], ...] = (
    [[f"s{n}", "hub"] if n < 270 else ["HUB", f"s{n - 270}"] for n in range(MOST_SIGHTINGS)],
    [["a", "b"], ["B", "a"]] * (MOST_SIGHTINGS // 2),
    [["x" * (LONGEST_NAME - 1) + last, "hub"] for last in "abA"],
    [],
)


def generate(rng: Random) -> tuple[list[list[str]]]:
    roll = rng.random()
    if roll < 0.04:
        return (pick(rng, LARGE),)
    if roll < 0.3:
        sign = pick(rng, ("", pick(rng, SIGNS), pick(rng, "-:/,| ")))
        cables = [[f"a{sign}b", "c"], ["a", f"b{sign}c"], ["a", "c"], [f"a{sign}", "c"]]
    else:
        ends = rng.sample(("a", "b", "ab", "ba", "sw:1", "sw:01", "sw:11", "gw:1"), 4)
        cables = [rng.sample(ends, 2) for _ in range(3)]
    seen = [rng.sample(cable, 2) for cable in rng.choices(cables, k=rng.randint(1, 7))]
    return ([[pick(rng, (e, e, e, e.upper(), e.title())) for e in pair] for pair in seen],)


def validate(sightings: object) -> str | None:
    if not isinstance(sightings, list) or not all(
        isinstance(ends, list) and len(ends) == 2 for ends in sightings
    ):
        return "The sightings are a list of [near, far], such as [['core:1', 'lab:4']]."
    for ends in sightings:
        for end in ends:
            is_plain = isinstance(end, str) and end.isascii() and end.isprintable()
            if not is_plain or not 1 <= len(end) <= LONGEST_NAME:
                return f"A name is 1 to {LONGEST_NAME} printable ASCII characters."
        if ends[0].lower() == ends[1].lower():
            return "The two ends of a cable must differ."
    return f"Keep to {MOST_SIGHTINGS} sightings." if len(sightings) > MOST_SIGHTINGS else None
