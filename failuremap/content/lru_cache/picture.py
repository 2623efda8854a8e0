from typing import Any

from failuremap.core.text import shorten
from failuremap.picture import Cell, Grid

MOST_STEPS = 12
MOST_KEYS = 8
LONGEST_TEXT = 10


def draw(steps: list[list[Any]], capacity: int) -> Grid | None:
    keys = list(dict.fromkeys(step[1] for step in steps))
    if not 0 < len(steps) <= MOST_STEPS or len(keys) > MOST_KEYS:
        return None

    def cell(key: str, step: list[Any]) -> Cell:
        if step[1] != key:
            return Cell()
        if step[0] == "get":
            return Cell("get", "amber")
        return Cell(shorten(repr(step[2]), LONGEST_TEXT), "blue")

    rows = [[Cell(str(heading), "label") for heading in ["step", *range(1, len(steps) + 1)]]]
    for key in keys:
        name = Cell(shorten(repr(key), LONGEST_TEXT), "label")
        rows.append([name, *(cell(key, step) for step in steps)])
    return Grid(
        rows, f"A row for each key. Blue: a set, with its value. Amber: a get. Room for {capacity}."
    )
