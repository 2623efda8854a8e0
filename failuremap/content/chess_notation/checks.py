"""The checks of Failure Map record FA-82666 (CC0)."""


def move(pieces: str, start: str, target: str) -> dict[str, object]:
    return {"board": {word[1:]: word[0] for word in pieces.split()}, "from": start, "to": target}


KNIGHTS = ("two knights different files", move("Nb1 Ke1 ke8 Nf3", "b1", "d2"), "Nbd2")
ROOKS = ("two rooks same file", move("Ra1 Ra5 Ke1 ke8", "a1", "a3"), "R1a3")
QUEENS = ("three queens need square", move("Ka1 ka8 Qe4 Qh1 Qh4", "h4", "e1"), "Qh4e1")
BLOCKED = ("blocked rook no disambiguation", move("Ra1 Bc1 Ke2 ke8 Rh1", "h1", "d1"), "Rd1")
ENEMY = ("enemy knight irrelevant", move("Nb1 Ke1 ke8 nf3", "b1", "d2"), "Nd2")
BLACK = ("black knights", move("nb8 Ke1 ke8 nf6", "b8", "d7"), "Nbd7")
CAPTURE = ("black rook capture", move("Pa2 ra8 Ke1 ke8", "a8", "a2"), "Rxa2")
DIAGONAL = ("queen diagonal twin", move("Qa1 Qg1 Kh1 kh8", "a1", "d4"), "Qad4")
FILE_CAPTURE = ("capture with file", move("Ka1 ka8 Nc3 pe4 Ng3", "c3", "e4"), "Ncxe4")
BISHOP = ("simple bishop", move("Bc1 Ke1 ke8", "c1", "g5"), "Bg5")
SAME_RANK = ("rooks on same rank", move("Ra1 Rf1 Kh2 kh8", "a1", "d1"), "Rad1")
SHIELDED = ("rook shielded by bishop", move("Ra4 ka8 Bc4 Kh1 Rh4", "h4", "d4"), "Rd4")

VARIANTS = [
    [KNIGHTS, ROOKS, QUEENS, BLOCKED, ENEMY, BLACK, CAPTURE, DIAGONAL],
    [KNIGHTS, ROOKS, QUEENS, BLACK, DIAGONAL, FILE_CAPTURE, BISHOP, SAME_RANK],
    [KNIGHTS, ROOKS, QUEENS, BLOCKED, ENEMY, BLACK, SAME_RANK, SHIELDED],
    [KNIGHTS, ROOKS, QUEENS, BLOCKED, ENEMY, BLACK, CAPTURE, DIAGONAL],
    [KNIGHTS, ROOKS, QUEENS, BLOCKED, ENEMY, BLACK, CAPTURE, DIAGONAL],
]
