"""Small lopsided pictures, and runs of edits that are undone in part, in full or too often."""

from random import Random
from typing import Any

from failuremap.awkward import Bound, pick, text

Steps = list[list[Any]]

LONGEST_SIDE, MOST_STEPS = 16, 300
BOUNDS = [
    Bound("rows", lambda picture, _: len(picture), most=LONGEST_SIDE, least=1),
    Bound("columns", lambda picture, _: len(picture[0]), most=LONGEST_SIDE, least=1),
    Bound("steps", lambda _, steps: len(steps), most=MOST_STEPS, least=0),
]
DOTS: Steps = [["dot", n % 16, n // 16, "#"] for n in range(MOST_STEPS // 2)]
LARGE = (["." * LONGEST_SIDE] * LONGEST_SIDE, [*DOTS, ["flip"], *[["undo"]] * (len(DOTS) - 1)])
LENGTHS = {"dot": 4, "stripe": 3, "flip": 1, "mirror": 1, "undo": 1}


def generate(rng: Random) -> tuple[list[str], Steps]:
    if rng.random() < 0.02:
        return LARGE
    height, width = pick(rng, (1, 2, 2, 3, 3, 7)), pick(rng, (1, 2, 2, 3, 4, 7))
    inks = ".#o" + (text(rng)[0] if rng.random() < 0.3 else "")
    picture = ["".join(rng.choices(inks, k=width)) for _ in range(height)]
    steps: Steps = []
    for _ in range(pick(rng, (0, 1, 2, 3, 4, 6, 9, 14))):
        row, ink = rng.randrange(height), pick(rng, inks)
        dot = ["dot", row, rng.randrange(width), ink]
        steps.append(pick(rng, (dot, dot, ["stripe", row, ink], ["flip"], ["mirror"], ["undo"])))
    return picture, steps + [["undo"] for _ in range(rng.randrange(4))]


def validate(picture: object, steps: object) -> str | None:
    if not isinstance(picture, list) or not all(isinstance(row, str) for row in picture):
        return "A picture is a list of texts, such as ['#.', '..']."
    if len({len(row) for row in picture}) != 1:
        return "A picture needs a row, and its rows must be of one length."
    sides = len(picture), len(picture[0])
    if not all(1 <= side <= LONGEST_SIDE for side in sides):
        return f"A picture has 1 to {LONGEST_SIDE} rows and columns."
    if not isinstance(steps, list) or not all(isinstance(step, list) and step for step in steps):
        return "The steps are a list of lists, such as [['dot', 0, 1, '#'], ['undo']]."
    for step in steps:
        if LENGTHS.get(step[0]) != len(step):
            return f"{step!r} is not one of the five steps in the contract."
        places = zip(step[1:-1], sides, strict=False)
        if not all(type(place) is int and 0 <= place < side for place, side in places):
            return f"{step!r} lies outside the picture."
        if step[1:] and not (isinstance(step[-1], str) and len(step[-1]) == 1):
            return "An ink is one character."
    return f"Keep to {MOST_STEPS} steps." if len(steps) > MOST_STEPS else None
