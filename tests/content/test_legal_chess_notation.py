from random import Random

import chess
import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "one-letter-too-many"

RAYS = """
STRAIGHT = [1, -1, 1j, -1j]
DIAGONAL = [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]
JUMPS = [turn * jump for turn in STRAIGHT for jump in (2 + 1j, 1 + 2j)]
WAYS = {"R": STRAIGHT, "B": DIAGONAL, "Q": STRAIGHT + DIAGONAL, "N": JUMPS}

def point(square):
    return complex(ord(square[0]), int(square[1]))

def sources(board, goal, letter):
    for way in WAYS[letter.upper()]:
        line = [goal + n * way for n in range(1, 2 if letter in "Nn" else 8)]
        first = next((p for p in line if p in board), None)
        if board.get(first) == letter:
            yield first

def solve(pieces, start, target):
    board = {point(word[1:]): word[0] for word in pieces.split()}
    goal, letter = point(target), board[point(start)]
    own, enemies = ("K", "qrbn") if letter.isupper() else ("k", "QRBN")
    (king,) = [p for p in board if board[p] == own]
    rivals = []
    for origin in set(sources(board, goal, letter)) - {point(start)}:
        after = {p: board[p] for p in board if p != origin} | {goal: letter}
        if not any(any(sources(after, king, enemy)) for enemy in enemies):
            rivals.append(f"{chr(int(origin.real))}{int(origin.imag)}")
    mark = next(m for m in ["", *start, start] if not any(m in r for r in rivals))
    return letter.upper() + mark + "x" * (goal in board) + target
"""
PIN_LINES = """
from math import gcd

def path(letter, a, b):
    x, y = ord(b[0]) - ord(a[0]), int(b[1]) - int(a[1])
    shape = "N" if x * x + y * y == 5 else "RQ" if not x * y else "BQ" if x * x == y * y else ""
    if letter.upper() not in shape:
        return None
    n = gcd(x, y)
    return {chr(ord(a[0]) + i * x // n) + str(int(a[1]) + i * y // n) for i in range(1, n)}

def solve(pieces, start, target):
    board = {word[1:]: word[0] for word in pieces.split()}
    letter = board[start]
    king = pieces[pieces.index("K" if letter.isupper() else "k") + 1:][:2]
    able = {s for s in board if board[s] == letter and path(letter, s, target) is not None}
    able = {s for s in able if not path(letter, s, target) & board.keys()}
    for square, enemy in board.items():
        line = path(enemy, square, king) if enemy.isupper() != letter.isupper() else None
        if line and target not in line and target != square:
            shields = line & board.keys()
            if len(shields) == 1:
                able -= shields - {start}
    mark = next(m for m in ["", *start, start] if sum(m in s for s in able) == 1)
    return letter.upper() + mark + ("x" if target in board else "") + target
"""
RIGHT = {"ray casting": RAYS, "pin lines": PIN_LINES}
MISTAKES = {
    "a pinned piece may not take its attacker": (PIN_LINES, " and target != square", ""),
    "a pinned piece may not slide": (PIN_LINES, " and target not in line", ""),
    "two shields are both pinned": (PIN_LINES, "len(shields) == 1", "len(shields) <= 2"),
    "friends pin too": (PIN_LINES, "enemy.isupper() != letter.isupper()", "square != king"),
    "Black's queen never pins": (RAYS, '"qrbn"', '"rbn"'),
    "the mover has gone too": (RAYS, "p != origin", "p not in (origin, point(start))"),
    "three rivals at most": (RAYS, "in rivals)", "in sorted(rivals)[:3])"),
    "32 pieces at most": (
        PIN_LINES,
        "able = {s for s in board if",
        "able = {s for s in [start, *board][:33] if",
    ),
    "only the first 32 pieces pin": (PIN_LINES, "in board.items():", "in [*board.items()][:32]:"),
}


def python_chess(pieces, start, target):
    board = chess.Board(None)
    for word in pieces.split():
        board.set_piece_at(chess.parse_square(word[1:]), chess.Piece.from_symbol(word[0]))
    move = chess.Move.from_uci(start + target)
    board.turn = board.color_at(move.from_square)
    return board, move


def test_reference_agrees_with_python_chess():
    for args, answer in answered_inputs("legal_chess_notation"):
        board, move = python_chess(*args)
        assert board.is_legal(move) and not board.was_into_check(), args
        assert answer == board.san(move).rstrip("+#"), args


def test_a_typed_move_is_accepted_exactly_when_python_chess_calls_it_legal():
    rng, accepted = Random(0), 0
    for _ in range(3_000):
        *squares, target = rng.sample(chess.SQUARE_NAMES, 7)
        letters = [*rng.choices("QRBNqrbn", k=4), "K", "k"]
        pieces = " ".join(map("".join, zip(letters, squares, strict=True)))
        args = (pieces, squares[0], rng.choice([target, *squares[1:]]))
        board, move = python_chess(*args)
        legal = board.is_legal(move) and not board.was_into_check()
        assert (judge_of(LESSON).objection(args) is None) == legal, args
        accepted += legal
    assert accepted > 50


@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_in_other_styles_pass(style):
    assert_accepted(LESSON, RIGHT[style])


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    source, old, new = MISTAKES[mistake]
    assert_gives_a_wrong_value(LESSON, source.replace(old, new))


def test_a_wide_gap_between_pieces_is_tried():
    splits_at_one_space = RAYS.replace("pieces.split()", "pieces.replace('  ', ' ').split(' ')")
    assert "IndexError" in judge_of(LESSON).verdict(splits_at_one_space).reason


@pytest.mark.parametrize("pieces", ["Ke1\tNb1 ke8", " Ke1 Nb1 ke8", "Ke1\xa0Nb1 ke8"])
def test_only_spaces_may_stand_between_pieces(pieces):
    assert "spaces" in judge_of(LESSON).objection((pieces, "b1", "d2"))
