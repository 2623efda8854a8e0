"""Positions built around the target square, with the king often in line with a rival."""

from collections.abc import Iterator
from functools import cache
from random import Random

from failuremap.awkward import Bound, pick

Board = dict[str, str]

BOUNDS = [Bound("pieces", lambda pieces, start, target: len(pieces.split()), most=64)]

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LINES = STRAIGHT + DIAGONAL
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
DIRECTIONS = {"N": JUMPS, "B": DIAGONAL, "R": STRAIGHT, "Q": LINES, "K": LINES}


@cache
def ray(square: str, across: int, up: int) -> list[str]:
    beyond = chr(ord(square[0]) + across) + str(int(square[1]) + up)
    return [beyond, *ray(beyond, across, up)] if beyond in SQUARES else []


@cache
def approaches(letter: str, target: str) -> dict[str, list[str]]:
    """Each square from which this piece reaches the target, with the squares it passes."""
    if letter.islower():
        return approaches(letter.upper(), target)
    rays = [ray(target, *direction) for direction in DIRECTIONS[letter]]
    most = 1 if letter in "NK" else 7
    return {square: line[:i] for line in rays for i, square in enumerate(line[:most])}


@cache
def lines_through(square: str) -> list[tuple[list[str], list[str], str]]:
    """The squares on either side of this one, and the piece besides a queen that uses them."""
    sides = [(ray(square, a, u), ray(square, -a, -u), "b" if a and u else "r") for a, u in LINES]
    return [side for side in sides if side[0] and side[1]]


@cache
def file_and_rank(square: str) -> list[str]:
    return [square, *(other for direction in STRAIGHT for other in ray(square, *direction))]


def can_reach(board: Board, start: str, target: str) -> bool:
    passed = approaches(board[start], target).get(start)
    return passed is not None and board.keys().isdisjoint(passed)


@cache
def threats(square: str, *, by_white: bool) -> dict[str, dict[str, list[str]]]:
    return {letter: approaches(letter, square) for letter in ("KQRBN" if by_white else "kqrbn")}


def attacked(board: Board, square: str, *, by_white: bool) -> bool:
    routes = threats(square, by_white=by_white)
    for origin, letter in board.items():
        passed = routes[letter].get(origin) if letter in routes else None
        if passed is not None and board.keys().isdisjoint(passed):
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

    aligned = [square for square in file_and_rank(start) if square in routes]
    for _ in range(pick(rng, (0, 1, 1, 1, 2, 2, 3, 4))):
        put(pick(rng, pick(rng, (origins, origins, origins, aligned, aligned, SQUARES))), piece)
    if piece in "NQ" and rng.random() < 0.08:  # A crowd, in which any one rival may decide.
        for square in origins:
            if not routes[square] and (square not in aligned or rng.random() < 0.4):
                put(square, piece)
    twin = pick(rng, list(board)[1:] or origins)
    if routes.get(twin) and rng.random() < 0.15:
        put(pick(rng, routes[twin]), pick(rng, "NnBbRrQq"))
    for _ in range(pick(rng, (0, 0, 0, 0, 1, 1, 2, 3))):
        put(pick(rng, pick(rng, (origins, SQUARES))), pick(rng, "NnnBbbRrrQq"))
    if rng.random() < 0.3:
        board[target] = pick(rng, "nbrq")

    # A line through a twin pins it, or nearly does. One through the target is a check to block.
    # Building the position again would cost more than giving the king more chances.
    lines = lines_through(twin if rng.random() < 0.85 else target) if rng.random() < 0.72 else []
    if rng.random() < 0.35:
        lines = [line for line in lines if target in line[0] or target in line[1]] or lines
    near, far = SQUARES, list[str]()
    if lines:
        near, far, slider = pick(rng, lines)
        put(pick(rng, far), pick(rng, (slider, slider, slider, "q", "q", pick(rng, "nbrBRQ"))))
    after = moved(board, start, target)
    for _ in range(4):
        king = pick(rng, near)
        if not (king in board or king in keep_clear or attacked(after, king, by_white=False)):
            break
    else:
        return None
    board[king] = "K"
    for _ in range(5):
        square = pick(rng, SQUARES)
        if not (square in board or square in keep_clear or attacked(board, square, by_white=True)):
            board[square] = "k"
            roll = rng.random()
            if roll < 0.01:
                fill(board, keep_clear, "NnBbRrQq" + piece * pick(rng, (0, 20)), rng)
            elif roll < 0.05 and is_pinned(board, twin, target, king):
                pin = {*near, *far, *routes.get(twin, ())}
                fill(board, keep_clear | pin, "NnBbRrQq".replace(piece, ""), rng)
            return board, start, target
    return None


def is_pinned(board: Board, square: str, target: str, king: str) -> bool:
    stands = square in board and square != king
    return stands and attacked(moved(board, square, target), king, by_white=False)


def fill(board: Board, keep_clear: set[str], letters: str, rng: Random) -> None:
    """Fill the board with pieces that are in no position to give check."""
    kings = {letter.islower(): square for square, letter in board.items() if letter in "Kk"}
    for square in SQUARES:
        while square not in board and square not in keep_clear:
            letter = pick(rng, letters)
            if square not in approaches(letter, kings[letter.isupper()]):
                board[square] = letter


def generate(rng: Random) -> tuple[str, str, str]:
    while not (position := white_position(rng)):
        pass
    board, start, target = position
    recolour = str.swapcase if rng.random() < 0.5 else str
    words = [recolour(letter) + square for square, letter in board.items()]
    if rng.random() < 0.5:
        words.sort(key=lambda _: rng.random())
    else:  # The pieces that matter were placed first, and now come after any crowd.
        words.reverse()
    if rng.random() < 0.04:
        words[1:] = [" " * pick(rng, (0, 1, 2, 11)) + word for word in words[1:]]
    return " ".join(words), start, target


def simpler(pieces: str, start: str, target: str) -> Iterator[tuple[str, str, str]]:
    words = pieces.split()
    for index in range(len(words)):
        yield " ".join(words[:index] + words[index + 1 :]), start, target


def validate(pieces: object, start: object, target: object) -> str | None:
    if not (isinstance(pieces, str) and isinstance(start, str) and isinstance(target, str)):
        return "Give three pieces of text, such as 'Ke1 Nb1 ke8', 'b1', 'd2'."
    words = pieces.split()
    if pieces != pieces.strip() or not pieces.isprintable():
        return "Put spaces between the pieces, and nothing before the first or after the last."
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
