from typing import Any

from failuremap.picture import Cell, Grid

# The selector after the black pawn stops it from being drawn as an emoji.
GLYPHS = dict(zip("KQRBNPkqrbnp", [*"♔♕♖♗♘♙♚♛♜♝♞", "♟\ufe0e"], strict=True))
FILES = "abcdefgh"


def draw(move: dict[str, Any]) -> Grid:
    def square(file: str, rank: int) -> Cell:
        name = f"{file}{rank}"
        empty = "•" if name == move["to"] else ""
        return Cell(
            GLYPHS.get(move["board"].get(name), empty),
            "dark" if (FILES.index(file) + rank) % 2 else "light",
            marked=name in (move["from"], move["to"]),
        )

    rows = [
        [Cell(str(rank), "label"), *(square(f, rank) for f in FILES)] for rank in range(8, 0, -1)
    ]
    rows.append([Cell(file, "label") for file in ["", *FILES]])
    return Grid(rows, f"Framed: {move['from']} to {move['to']}. White is hollow.")
