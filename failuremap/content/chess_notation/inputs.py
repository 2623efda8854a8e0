"""Positions built outwards from the target square, where rivals and blockers matter."""

from functools import cache
from random import Random
from typing import Any

from failuremap.awkward import Bound, pick

BOUNDS = [Bound("pieces", lambda move: len(move["board"]), most=64)]

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
ON_BOARD = frozenset(SQUARES)
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
DIRECTIONS = {"N": JUMPS, "B": DIAGONAL, "R": STRAIGHT}


@cache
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
            if square not in ON_BOARD:
                break
            found[square] = passed
            passed = [*passed, square]
    return found


@cache
def origins_of(kind: str, target: str) -> list[str]:
    """Nearest first."""
    routes = approaches(kind, target)
    return sorted(routes, key=lambda square: len(routes[square]))


def generate(rng: Random) -> tuple[dict[str, Any]]:
    kind, target = pick(rng, "NNNNBBBRRRQQQQQK"), pick(rng, SQUARES)
    white = rng.random() < 0.5
    piece = kind if white else kind.lower()
    routes, origins = approaches(kind, target), origins_of(kind, target)
    start = pick(rng, origins)
    board, keep_clear = {start: piece}, {target, *routes[start]}

    def put(square: str, letter: str) -> None:
        if square not in keep_clear:
            board.setdefault(square, letter)

    aligned = [square for square in origins if square[0] == start[0] or square[1] == start[1]]
    places = (origins, origins, aligned, aligned, origins_of(pick(rng, "QN"), target), SQUARES)
    for _ in range(0 if kind == "K" else pick(rng, (0, 1, 1, 2, 2, 3, 4, 7))):
        twin = pick(rng, pick(rng, places))
        put(twin, piece)
        if routes.get(twin) and rng.random() < 0.3:
            put(pick(rng, routes[twin]), pick(rng, "PpNnBbRrQq"))
    for _ in range(pick(rng, (0, 0, 1, 1, 2, 5))):
        put(pick(rng, pick(rng, (origins, SQUARES))), pick(rng, "PpNnBbRrQq"))
    if kind != "K" and rng.random() < 0.25:  # The longest reach, or a knight's jump made twice.
        put(origins[-1], piece)
        across, up = pick(rng, JUMPS)
        if (beyond := shifted(target, 2 * across, 2 * up)) in ON_BOARD:
            put(beyond, piece)
    if kind in "NQ" and rng.random() < 0.1:  # A crowd, in which any one rival may decide.
        for square in origins:
            if not routes[square] and (square not in aligned or rng.random() < 0.4):
                put(square, piece)
    if rng.random() < 0.35:
        victim = pick(rng, "pnbrq")
        board[target] = victim if white else victim.upper()
    for king in "Kk":
        while king not in board.values():
            put(pick(rng, SQUARES), king)
    if rng.random() < 0.015:  # A full board, or half of one, with twins that are mostly no rivals.
        letters = "PpNnBbRrQq" + ("" if kind == "K" else piece * pick(rng, (0, 30)))
        for square in SQUARES[:: pick(rng, (1, 1, 2))]:
            put(square, pick(rng, letters))
    squares = sorted(board, key=lambda _: rng.random())
    return ({"board": {square: board[square] for square in squares}, "from": start, "to": target},)


def validate(move: Any) -> str | None:
    if not isinstance(move, dict) or set(move) != {"board", "from", "to"}:
        return "A move is a dictionary with the keys 'board', 'from' and 'to'."
    board, start, target = move["board"], move["from"], move["to"]
    if not isinstance(board, dict) or not {*board, start, target} <= ON_BOARD:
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
