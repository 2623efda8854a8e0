import re
from urllib.parse import unquote

from failuremap.picture import Cell, Grid

WIDTH = 16
# One character as it is written: itself, or the escapes of all its UTF-8 bytes.
WRITTEN = re.compile(r"%..(?:%[89ABab].)*|.")


def meaning(escape: str) -> str:
    character = unquote(escape)
    if character == " ":
        return "space"
    return character if character.isprintable() else repr(character)[1:-1]


def draw(query: str) -> Grid | None:
    tokens = WRITTEN.findall(query)
    if "%" not in query or len(tokens) > 3 * WIDTH:
        return None
    rows = []
    for start in range(0, len(tokens), WIDTH):
        line = tokens[start : start + WIDTH]
        rows.append([Cell(token, "blue" if "%" in token else "plain") for token in line])
        rows.append([Cell(meaning(token) if "%" in token else "", "label") for token in line])
    return Grid(rows, "Blue: an escape, with the character it stands for underneath")
