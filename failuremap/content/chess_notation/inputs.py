"""Positions built outwards from the target square, where rivals and blockers matter."""

from functools import cache
from random import Random
from typing import Any

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
DIRECTIONS = {"N": JUMPS, "B": DIAGONAL, "R": STRAIGHT}


def shifted(square: str, across: int, up: int) -> str:
    return chr(ord(square[0]) + across) + str(int(square[1]) + up)


@cache
def approaches(kind: str, target: str) -> dict[str, list[str]]:
    """Each square from which this piece reaches the target, with the squares it passes."""
    found = {}
    for across, up in DIRECTIONS.get(kind, STRAIGHT + DIAGONAL):
        passed: list[str] = []
        for step in range(1, 2 if kind in "NK" else 8):
            square = shifted(target, step * across, step * up)
            if square in SQUARES:
                found[square] = passed
                passed = [*passed, square]
    return found


def generate(rng: Random) -> tuple[dict[str, Any]]:
    kind, target = rng.choice("NNNNBBBRRRQQQQQK"), rng.choice(SQUARES)
    white = rng.random() < 0.5
    piece = kind if white else kind.lower()
    routes = approaches(kind, target)
    origins = list(routes)
    start = rng.choice(origins)
    board, keep_clear = {start: piece}, {target, *routes[start]}

    def put(square: str, letter: str) -> None:
        if square not in keep_clear and not (letter in "Pp" and square[1] in "18"):
            board.setdefault(square, letter)

    aligned = [square for square in origins if square[0] == start[0] or square[1] == start[1]]
    lookalikes = list(approaches(rng.choice("QN"), target))
    for _ in range(0 if kind == "K" else rng.choice([0, 1, 1, 2, 2, 3, 4, 7])):
        twin = rng.choice(rng.choice([origins, origins, aligned, aligned, lookalikes, SQUARES]))
        put(twin, piece)
        if routes.get(twin) and rng.random() < 0.3:
            put(rng.choice(routes[twin]), rng.choice("PpNnBbRrQq"))
    for _ in range(rng.choice([0, 0, 1, 2, 3, 8])):
        put(rng.choice(rng.choice([origins, SQUARES])), rng.choice("PpNnBbRrQq"))
    if kind != "K" and rng.random() < 0.25:  # The longest reach, or a knight's jump made twice.
        put(max(origins, key=lambda square: len(routes[square])), piece)
        across, up = rng.choice(JUMPS)
        if (beyond := shifted(target, 2 * across, 2 * up)) in SQUARES:
            put(beyond, piece)
    if kind in "NQ" and rng.random() < 0.1:  # A crowd, in which any one rival may decide.
        for square in origins:
            if not routes[square] and (square not in aligned or rng.random() < 0.4):
                put(square, piece)
    if rng.random() < 0.35:
        victim = rng.choice("nbrq" if target[1] in "18" else "pnbrq")
        board[target] = victim if white else victim.upper()
    for king in "Kk":
        while king not in board.values():
            put(rng.choice(SQUARES), king)
    squares = rng.sample(list(board), len(board))
    return ({"board": {square: board[square] for square in squares}, "from": start, "to": target},)


def validate(move: Any) -> str | None:
    if not isinstance(move, dict) or set(move) != {"board", "from", "to"}:
        return "A move is a dictionary with the keys 'board', 'from' and 'to'."
    board, start, target = move["board"], move["from"], move["to"]
    if not isinstance(board, dict) or not {*board, start, target} <= set(SQUARES):
        return "Squares run from 'a1' to 'h8', and the board maps squares to pieces."
    pieces = list(board.values())
    if not set(pieces) <= set("KQRBNPkqrbnp"):
        return "A piece is one of K, Q, R, B, N and P, in lower case for Black."
    if pieces.count("K") != 1 or pieces.count("k") != 1:
        return "Each side has exactly one king."
    if board.get(start, "P") in "Pp":
        return "A knight, bishop, rook, queen or king must stand on the 'from' square."
    passed = approaches(board[start].upper(), target).get(start)
    if passed is None or any(square in board for square in passed):
        return f"The piece on {start} cannot reach {target}."
    victim = board.get(target)
    if victim and (victim in "Kk" or victim.isupper() == board[start].isupper()):
        return "A piece cannot capture a king, or a piece of its own colour."
    return None
