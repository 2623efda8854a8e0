import re
from random import Random
from typing import Any

from failuremap.awkward import Bound

# Each of these makes its column text.
TEXTS = ("pens", "e", "true", "none", "9,10", "1,2,3", "1234,567", "0,001", "1.234,5", "1,23.45")
EDGES = (0.0, -0.0, 0.5, 1e-07, -0.004, 999.9996, -999.9996, 1000.0, -100_000.0, 999_999_999.25)
MOST_CELLS = 6
BOUNDS = [Bound("cells", lambda cells, _: len(cells), most=MOST_CELLS, least=1)]

_DIGITS = "[0-9]+(,[0-9]+)*"
_TEXT = re.compile(rf"(?!(nan|inf|infinity)$)[a-z]+|{_DIGITS}(\.{_DIGITS})?")


def validate(cells: object, floatfmt: object) -> str | None:
    if not (isinstance(floatfmt, str) and re.fullmatch(r",?\.[123]f", floatfmt)):
        return "The format is .1f, .2f or .3f, perhaps with a comma in front."
    if not (isinstance(cells, list) and 1 <= len(cells) <= MOST_CELLS):
        return f"Give a list of 1 to {MOST_CELLS} cells."
    if all(isinstance(cell, float) and abs(cell) < 1e9 for cell in cells):
        return None
    if not all(isinstance(cell, str) and _TEXT.fullmatch(cell) for cell in cells):
        return "The cells are all floats, or all text as the contract describes."
    return None if re.search("[a-z,]", "".join(cells)) else "One cell must have a comma or a word."


def set_pieces() -> list[tuple[list[Any], str]]:
    return [
        *(([text, "20", "007", "1.5"], ",.2f") for text in TEXTS),
        (list(EDGES[:MOST_CELLS]), ",.3f"),
        (list(EDGES[-MOST_CELLS:]), ",.1f"),
        (["1", "2", "3", "4", "5.25", "1,000,000,000"], ".1f"),
    ]


def generate(rng: Random) -> tuple[list[Any], str]:
    floatfmt = f"{rng.choice(['', ',', ','])}.{rng.randint(1, 3)}f"
    count = rng.choice([1, 2, 2, 3, 3, 4, 5, MOST_CELLS])
    numbers = [round(10 ** rng.uniform(-1, 8.9), rng.choice([0, 2, 4])) for _ in range(count)]
    if rng.random() < 0.5:
        return [
            rng.choice(EDGES) if rng.random() < 0.15 else rng.choice([1, 1, -1]) * number
            for number in numbers
        ], floatfmt
    cells = [format(number, rng.choice([",.0f", ",.2f", ".0f", ".2f"])) for number in numbers]
    grouped = format(rng.uniform(1_000, 99_999), rng.choice([",.0f", ",.2f"]))
    cells[rng.randrange(count)] = rng.choice([grouped, rng.choice(TEXTS)])
    return cells, floatfmt
