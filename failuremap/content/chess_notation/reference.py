from typing import Any

Board = dict[str, str]


def reaches(board: Board, start: str, target: str) -> bool:
    files = ord(target[0]) - ord(start[0])
    ranks = int(target[1]) - int(start[1])
    piece = board[start].upper()
    if piece == "N":
        return abs(files * ranks) == 2
    straight = files == 0 or ranks == 0
    diagonal = abs(files) == abs(ranks)
    if not (straight and piece in "RQ" or diagonal and piece in "BQ"):
        return False
    distance = max(abs(files), abs(ranks))
    for step in range(1, distance):
        file = chr(ord(start[0]) + step * files // distance)
        rank = int(start[1]) + step * ranks // distance
        if f"{file}{rank}" in board:
            return False
    return True


def origin_mark(start: str, rivals: list[str]) -> str:
    file, rank = start[0], start[1]
    if not rivals:
        return ""
    if all(rival[0] != file for rival in rivals):
        return file
    if all(rival[1] != rank for rival in rivals):
        return rank
    return start


def solve(move: dict[str, Any]) -> str:
    board: Board = move["board"]
    start: str = move["from"]
    target: str = move["to"]
    piece = board[start]
    twins = [s for s in board if board[s] == piece and s != start]
    rivals = [s for s in twins if reaches(board, s, target)]
    capture = "x" if target in board else ""
    return piece.upper() + origin_mark(start, rivals) + capture + target
