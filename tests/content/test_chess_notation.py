import chess
import pytest

from tests.support import (
    CHESS,
    answered_inputs,
    assert_accepted,
    assert_gives_a_wrong_value,
)

RAYS = """
STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
WAYS = {"R": STRAIGHT, "B": DIAGONAL, "Q": STRAIGHT + DIAGONAL, "N": JUMPS, "K": []}

def solve(move):
    board, start, target = move["board"], move["from"], move["to"]
    kind = board[start].upper()
    rivals = []
    for x, y in WAYS[kind]:
        for n in range(1, 2 if kind == "N" else 8):
            square = chr(ord(target[0]) + n * x) + str(int(target[1]) + n * y)
            if square in board:
                if square != start and board[square] == board[start]:
                    rivals.append(square)
                break
    marks = ["", start[0], start[1], start]
    mark = next(m for m in marks if not any(m in rival for rival in rivals))
    return kind + mark + "x" * (target in board) + target
"""
TABLE = """
STEPS = {"R": [1, 16], "B": [15, 17], "Q": [1, 15, 16, 17], "N": [14, 18, 31, 33], "K": []}
PASSES = {
    (kind, sign * step * n): [sign * step * i for i in range(1, n)]
    for kind, steps in STEPS.items() for step in steps for sign in (1, -1)
    for n in range(1, 2 if kind == "N" else 8)
}

def number(square):
    return ord(square[0]) + 16 * int(square[1])

def solve(move):
    board, start, target = move["board"], move["from"], move["to"]
    piece, taken = board[start], {number(s) for s in board}
    able = []
    for square in board:
        passes = PASSES.get((piece.upper(), number(target) - number(square)))
        if board[square] == piece and passes is not None:
            if not any(number(square) + offset in taken for offset in passes):
                able.append(square)
    files, ranks = [s[0] for s in able], [s[1] for s in able]
    if len(able) < 2:
        mark = ""
    elif files.count(start[0]) == 1:
        mark = start[0]
    elif ranks.count(start[1]) == 1:
        mark = start[1]
    else:
        mark = start
    return piece.upper() + mark + ("x" if target in board else "") + target
"""
REGEX = """
import re

WIDTH = 16
GAPS = {"R": [1, 16], "B": [15, 17], "Q": [1, 15, 16, 17], "N": [14, 18, 31, 33], "K": []}

def solve(move):
    board, start, target = move["board"], move["from"], move["to"]
    kind = board[start].upper()
    cells = ["."] * (8 * WIDTH)
    place = lambda s: "abcdefgh".index(s[0]) + WIDTH * (int(s[1]) - 1)
    for square in board:
        cells[place(square)] = board[square]
    pattern = ("" if kind == "N" else "[.]{0,6}") + board[start]
    rivals = ""
    for gap in GAPS[kind]:
        for step in (gap, -gap):
            if found := re.match(pattern, "".join(cells[place(target)::step][1:])):
                rank, file = divmod(place(target) + step * found.end(), WIDTH)
                rivals += f"{'abcdefgh'[file]}{rank + 1} ".replace(start + " ", "")
    mark = next((part for part in start if part not in rivals), start) if rivals else ""
    return f"{kind}{mark}{'x' if target in board else ''}{target}"
"""
RIGHT = {"ray casting": RAYS, "table": TABLE, "regex": REGEX}
MARKS = '["", start[0], start[1], start]'
RANK_FIRST = '["", start[1], start[0], start]'
MISTAKES = {
    "file first for knights only": (RAYS, MARKS, f'{MARKS} if kind == "N" else {RANK_FIRST}'),
    "rank first for bishops": (RAYS, MARKS, f'{RANK_FIRST} if kind == "B" else {MARKS}'),
    "rank first in Black's captures": (
        RAYS,
        MARKS,
        f'{RANK_FIRST} if board.get(target, "").isupper() else {MARKS}',
    ),
    "whole square for three rivals": (RAYS, MARKS, f"[start] if len(rivals) > 2 else {MARKS}"),
    "whole square for queens only": (TABLE, "== 1:\n        mark = start[1]", (
        '== 1 or piece not in "Qq":\n        mark = start[1]'
    )),
    "three rivals at most": (RAYS, "in rivals)", "in rivals[:3])"),
    "six rivals at most": (RAYS, "in rivals)", "in rivals[:6])"),
    "32 pieces at most": (TABLE, "for square in board:", (
        "for square in sorted(board, key=lambda s: s != start)[:32]:"
    )),
    "ten of a kind at most": (TABLE, "for square in board:", (
        "for square in sorted(board, key=lambda s: (s != start, board[s] != piece))[:10]:"
    )),
    "no pawn on the last rank": (RAYS, "(target in board)", (
        '(target in board and board[target] + target[1] != "p8")'
    )),
    "enemies as rivals": (RAYS, "board[square] == board[start]", "board[square].upper() == kind"),
    "six squares at most": (RAYS, "else 8", "else 7"),
    "knights that keep going": (RAYS, '2 if kind == "N"', '3 if kind == "N"'),
    "the mover blocks nothing": (RAYS, "if square in board:", "if square in {*board} - {start}:"),
    "pawns block nothing": (TABLE, "for s in board}", 'for s in board if board[s] not in "Pp"}'),
    "kings block nothing": (TABLE, "for s in board}", 'for s in board if board[s] not in "Kk"}'),
    "last square of a path unchecked": (TABLE, "range(1, n)", "range(1, n - 1)"),
    "neighbours overlooked": (REGEX, "{0,6}", "{1,6}"),
    "blocked twins affect the mark": (TABLE, "[s[0] for s in able]", (
        "[s[0] for s in board if board[s] == piece]"
    )),
}  # fmt: skip


def test_reference_agrees_with_python_chess_where_pins_and_checks_play_no_part():
    answers, compared = answered_inputs("chess_notation"), 0
    for (move,), answer in answers:
        board = chess.Board(None)
        for square, letter in move["board"].items():
            board.set_piece_at(chess.parse_square(square), chess.Piece.from_symbol(letter))
        board.turn = move["board"][move["from"]].isupper()
        played = chess.Move.from_uci(move["from"] + move["to"])
        alike = board.pieces_mask(board.piece_type_at(played.from_square), board.turn)
        candidates = board.generate_pseudo_legal_moves(alike, chess.BB_SQUARES[played.to_square])
        if all(map(board.is_legal, candidates)):
            assert answer == board.san(played).rstrip("+#"), move
            compared += 1
    assert compared > len(answers) / 2


@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_in_other_styles_pass(style):
    assert_accepted(CHESS, RIGHT[style])


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    source, old, new = MISTAKES[mistake]
    assert_gives_a_wrong_value(CHESS, source.replace(old, new))
