from typing import Literal

from failuremap.picture import Cell, Grid

MOST_HOURS = 16
MOST_BOOKINGS = 8


def draw(bookings: list[list[int]], request: list[int]) -> Grid | None:
    edges = [hour for span in [*bookings, request] for hour in span]
    first, last = min(edges), max(edges)
    if last - first > MOST_HOURS or len(bookings) > MOST_BOOKINGS:
        return None

    def bar(name: str, span: list[int], tone: Literal["blue", "amber"]) -> list[Cell]:
        start, end = span
        taken = Cell(f"{start}–{end}", tone, span=end - start)
        return [Cell(name, "label"), *[Cell()] * (start - first), taken, *[Cell()] * (last - end)]

    rows = [[Cell(str(heading), "label") for heading in ["hour", *range(first, last)]]]
    rows += [bar("booked", booking, "blue") for booking in bookings]
    rows.append(bar("request", request, "amber"))
    return Grid(rows, "Each column is the hour that begins then. Blue: booked. Amber: requested.")
