"""How a contract draws an input or a result. A picture is data, so its text is never markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

__all__ = ["Cell", "Chart", "Grid"]


@dataclass(frozen=True)
class Cell:
    """One box. `light` and `dark` are the squares of a game board; `marked` adds a heavy frame."""

    text: str = ""
    tone: Literal["plain", "label", "blank", "blue", "amber", "light", "dark"] = "plain"
    marked: bool = False
    span: int = 1


@dataclass(frozen=True)
class Grid:
    """Rows of boxes. The caption says what colours and frames mean."""

    rows: Sequence[Sequence[Cell]]
    caption: str = ""


@dataclass(frozen=True)
class Chart:
    """Columns, each a label with a height or with None for a gap. The caption gives the unit."""

    bars: Mapping[str, float | None]
    caption: str = ""
