"""Positions built around the target square, with the king often in line with a rival."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import TypeVar

Board = dict[str, str]
Item = TypeVar("Item")

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LINES = STRAIGHT + DIAGONAL
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
DIRECTIONS = {"N": JUMPS, "B": DIAGONAL, "R": STRAIGHT, "Q": LINES, "K": LINES}


def pick(rng: Random, items: Sequence[Item]) -> Item:
    """Twice as fast as `rng.choice`, which would take most of the generator's time."""
    return items[int(rng.random() * len(items))]


@cache
def ray(square: str, across: int, up: int) -> list[str]:
    beyond = chr(ord(square[0]) + across) + str(int(square[1]) + up)
    return [beyond, *ray(beyond, across, up)] if beyond in SQUARES else []


@cache
def approaches(letter: str, target: str) -> dict[str, list[str]]:
    """Each square from which this piece reaches the target, with the squares it passes."""
    rays = [ray(target, *direction) for direction in DIRECTIONS[letter.upper()]]
    most = 1 if letter in "NKnk" else 7
    return {square: line[:i] for line in rays for i, square in enumerate(line[:most])}


@cache
def lines_through(square: str) -> list[tuple[list[str], list[str], str]]:
    """The squares on either side of this one, and the piece besides a queen that uses them."""
    sides = [(ray(square, a, u), ray(square, -a, -u), "b" if a and u else "r") for a, u in LINES]
    return [side for side in sides if side[0] and side[1]]


def can_reach(board: Board, start: str, target: str) -> bool:
    passed = approaches(board[start], target).get(start)
    return passed is not None and board.keys().isdisjoint(passed)


def attacked(board: Board, square: str, *, by_white: bool) -> bool:
    for origin, letter in board.items():
        if letter.isupper() == by_white and can_reach(board, origin, square):
            return True
    return False


def moved(board: Board, start: str, target: str) -> Board:
    after = dict(board)
    after[target] = after.pop(start)
    return after


def white_position(rng: Random) -> tuple[Board, str, str] | None:
    """A position with a legal move for White, or None if chance produced an illegal one."""
    piece, target = pick(rng, "NNNBBRRRQQQ"), pick(rng, SQUARES)
    routes = approaches(piece, target)
    origins = list(routes)
    start = pick(rng, origins)
    board, keep_clear = {start: piece}, {target, *routes[start]}

    def put(square: str, letter: str) -> None:
        if square not in keep_clear:
            board.setdefault(square, letter)

    aligned = [square for square in origins if square[0] == start[0] or square[1] == start[1]]
    for _ in range(pick(rng, (0, 1, 1, 1, 2, 2, 3, 4))):
        put(pick(rng, pick(rng, (origins, origins, origins, aligned, aligned, SQUARES))), piece)
    if piece in "NQ" and rng.random() < 0.08:  # A crowd, in which any one rival may decide.
        for square in origins:
            if not routes[square] and (square not in aligned or rng.random() < 0.4):
                put(square, piece)
    twin = pick(rng, list(board)[1:] or origins)
    if routes.get(twin) and rng.random() < 0.15:
        put(pick(rng, routes[twin]), pick(rng, "NnBbRrQq"))
    for _ in range(pick(rng, (0, 0, 0, 0, 1, 1, 2, 7))):
        put(pick(rng, pick(rng, (origins, SQUARES))), pick(rng, "NnnBbbRrrQq"))
    if rng.random() < 0.3:
        board[target] = pick(rng, "nbrq")

    # A line through a twin pins it, or nearly does. One through the target is a check to block.
    king = pick(rng, SQUARES)
    lines = lines_through(twin if rng.random() < 0.85 else target)
    if lines and rng.random() < 0.75:
        along = [line for line in lines if target in line[0] or target in line[1]]
        near, far, slider = pick(rng, along if along and rng.random() < 0.35 else lines)
        king = pick(rng, near)
        put(pick(rng, far), pick(rng, (slider, slider, slider, "q", "q", pick(rng, "nbrBRQ"))))
    if king in board or king in keep_clear:
        return None
    board[king] = "K"
    if attacked(moved(board, start, target), king, by_white=False):
        return None
    for _ in range(5):
        square = pick(rng, SQUARES)
        if not (square in board or square in keep_clear or attacked(board, square, by_white=True)):
            return board | {square: "k"}, start, target
    return None


def generate(rng: Random) -> tuple[str, str, str]:
    while not (position := white_position(rng)):
        pass
    board, start, target = position
    black = rng.random() < 0.5
    words = [(letter.swapcase() if black else letter) + square for square, letter in board.items()]
    gap = " " if rng.random() < 0.97 else "  "
    return gap.join(sorted(words, key=lambda _: rng.random())), start, target


def simpler(pieces: str, start: str, target: str) -> Iterator[tuple[str, str, str]]:
    words = pieces.split()
    for index in range(len(words)):
        yield " ".join(words[:index] + words[index + 1 :]), start, target


def validate(pieces: object, start: object, target: object) -> str | None:
    if not (isinstance(pieces, str) and isinstance(start, str) and isinstance(target, str)):
        return "Give three pieces of text, such as 'Ke1 Nb1 ke8', 'b1', 'd2'."
    words = pieces.split()
    for word in words:
        if word[0] not in "KQRBNkqrbn" or word[1:] not in SQUARES:
            return (
                f"{word!r} is not a piece on a square. Write K, Q, R, B or N (lower case for "
                "Black) and then a square, such as Nb1. There are no pawns."
            )
    board = {word[1:]: word[0] for word in words}
    if len(board) < len(words):
        return "Two pieces stand on one square. Move one of them."
    if start not in SQUARES or target not in SQUARES:
        return "The start and the target are squares, from 'a1' to 'h8'."
    if sorted(letter for letter in board.values() if letter in "Kk") != ["K", "k"]:
        return "Each side has exactly one king: K for White and k for Black."
    if board.get(start, "K") in "Kk":
        return f"A knight, bishop, rook or queen must stand on {start}."
    if not can_reach(board, start, target):
        return f"The piece on {start} cannot reach {target}."
    white = board[start].isupper()
    if target in board and board[target].isupper() == white:
        return "A piece cannot capture one of its own colour."
    kings = {letter.isupper(): square for square, letter in board.items() if letter in "Kk"}
    if attacked(board, kings[not white], by_white=white):
        return f"The king on {kings[not white]} is attacked out of turn. Put it somewhere safe."
    if attacked(moved(board, start, target), kings[white], by_white=not white):
        return f"That move is not legal: it leaves the king on {kings[white]} in check."
    return None
