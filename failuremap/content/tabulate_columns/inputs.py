import re
from random import Random
from typing import Any

from failuremap.awkward import Bound

MOST_CELLS = 6
BOUNDS = [Bound("cells", lambda cells, _: len(cells), most=MOST_CELLS, least=1)]

_TEXT = re.compile(r"(?!(nan|inf|infinity)$)[a-z]+|[0-9]+(,[0-9]+)*(\.[0-9]+)?")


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


def generate(rng: Random) -> tuple[list[Any], str]:
    floatfmt = f"{rng.choice(['', ',', ','])}.{rng.randint(1, 3)}f"
    numbers = [round(10 ** rng.uniform(0, 7), 2) for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.5:
        numbers = [rng.choice([1, 1, -1]) * number for number in numbers]
        # A rare draw grows into the longest column.
        if len(numbers) == 4 and floatfmt == ",.3f" and min(numbers) < 0:
            numbers += [0.5, 999_999_999.25]
        return numbers, floatfmt
    cells = [format(number, rng.choice([",.0f", ",.2f", ".0f"])) for number in numbers]
    cells.append(rng.choice(["pens", "9,10", f"{rng.randint(1_000, 99_999):,}"]))
    rng.shuffle(cells)
    return cells, floatfmt
