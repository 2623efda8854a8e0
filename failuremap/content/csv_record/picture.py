import re

from failuremap.picture import Cell, Grid


def box(field: str) -> Cell:
    text = "".join(c if c.isprintable() else f"⟨{repr(c)[1:-1]}⟩" for c in field)
    return Cell(re.sub(r"(?<!\S) | (?!\S)", "␣", text))


def draw(rows: list[list[str]]) -> Grid | None:
    if not 0 < len(rows) <= 10 or any(len(row) > 8 or len("".join(row)) > 60 for row in rows):
        return None
    table = [[Cell(f"row {n}", "label"), *map(box, row)] for n, row in enumerate(rows, 1)]
    shown = "".join(cell.text for row in table for cell in row)
    notes = {"⟨": "; ⟨ ⟩ holds one invisible character", "␣": "; ␣ is a space"}
    return Grid(table, "One box for each field" + "".join(notes[s] for s in notes if s in shown))
