from failuremap.picture import Cell, Grid

GLYPHS = dict(zip("KQRBNkqrbn", "♔♕♖♗♘♚♛♜♝♞", strict=True))
FILES = "abcdefgh"


def draw(pieces: str, start: str, target: str) -> Grid:
    shown = {target: "•"} | {word[1:]: GLYPHS[word[0]] for word in pieces.split()}

    def square(file: str, rank: int) -> Cell:
        name = f"{file}{rank}"
        return Cell(
            shown.get(name, ""),
            "dark" if (FILES.index(file) + rank) % 2 else "light",
            marked=name in (start, target),
        )

    rows = [
        [Cell(str(rank), "label"), *(square(f, rank) for f in FILES)] for rank in range(8, 0, -1)
    ]
    rows.append([Cell(file, "label") for file in ["", *FILES]])
    return Grid(rows, f"Framed: {start} to {target}. White's pieces are hollow, Black's solid.")
