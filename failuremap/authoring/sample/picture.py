"""Optional: draws an input beside its check. Draw what is given, never the cause of a fault."""

from failuremap.picture import Cell, Grid


def draw(place: int) -> Grid | None:
    """Takes solve's arguments. Return None for an input that is too large to draw."""
    places = range(max(1, place - 2), place + 3)
    row = [Cell(str(number), marked=number == place) for number in places]
    return Grid([row], caption="Runners in order of finishing. The frame marks ours.")
