"""Short spells that end together, spells that are alike, and health near both limits."""

from random import Random

from failuremap.awkward import Bound, pick

Turns = list[list[list[int]]]

FULL, MOST_TURNS, MOST_SPELLS = 100, 300, 120


def largest(turns: Turns, part: int) -> int | None:
    return max((spell[part] for cast in turns for spell in cast), default=None)


BOUNDS = [
    Bound("health", lambda health, _: health, most=FULL, least=0),
    Bound("turns", lambda _, turns: len(turns), most=MOST_TURNS, least=0),
    Bound("spells", lambda _, turns: sum(map(len, turns)), most=MOST_SPELLS, least=0),
    Bound("a change", lambda _, turns: largest(turns, 0), most=FULL, least=-FULL),
    Bound("a duration", lambda _, turns: largest(turns, 1), most=MOST_TURNS, least=1),
]
LARGE: tuple[Turns, ...] = (
    [[[-1, MOST_TURNS], [2, 270], [-1, 260]], *[[]] * (MOST_TURNS - 1)],
    [[[n % 5 - 2, n % 3 + 1] for n in range(MOST_SPELLS)], [], [], []],
    [[[-FULL, 1]]],
)


def generate(rng: Random) -> tuple[int, Turns]:
    if rng.random() < 0.02:
        return 50, pick(rng, LARGE)
    changes = rng.sample((-FULL, -30, -7, -1, 0, 1, 5, 20, FULL), 3)
    turns = [
        [[pick(rng, changes), rng.randint(1, 4)] for _ in range(pick(rng, (0, 0, 1, 2, 3)))]
        for _ in range(rng.randrange(7))
    ]
    return pick(rng, (0, 1, 50, 99, FULL, rng.randint(0, FULL))), turns


def within(number: object, least: int, most: int) -> bool:
    return type(number) is int and least <= number <= most


def validate(health: object, turns: object) -> str | None:
    if not within(health, 0, FULL):
        return f"Health is a whole number from 0 to {FULL}."
    if not isinstance(turns, list) or not all(isinstance(cast, list) for cast in turns):
        return "Each turn is a list of spells, as in [[[-10, 2]], []] for two turns."
    spells = [spell for cast in turns for spell in cast]
    for spell in spells:
        if not isinstance(spell, list) or len(spell) != 2:
            return "A spell is [change, duration], as in [[[-10, 2]], []] for two turns."
        if not within(spell[0], -FULL, FULL) or not within(spell[1], 1, MOST_TURNS):
            return f"A change is from -{FULL} to {FULL}, and a duration from 1 to {MOST_TURNS}."
    if len(turns) > MOST_TURNS or len(spells) > MOST_SPELLS:
        return f"Keep to {MOST_TURNS} turns and {MOST_SPELLS} spells."
    return None
