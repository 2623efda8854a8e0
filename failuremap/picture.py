"""How a contract draws an input. A picture is data, so its text can never become markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

__all__ = ["Cell", "Grid"]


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
