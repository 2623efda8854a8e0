Board = dict[str, str]


def reaches(board: Board, start: str, target: str) -> bool:
    files = ord(target[0]) - ord(start[0])
    ranks = int(target[1]) - int(start[1])
    piece = board[start].upper()
    if piece == "N":
        return abs(files * ranks) == 2
    straight = piece in ("R", "Q") and files * ranks == 0
    diagonal = piece in ("B", "Q") and abs(files) == abs(ranks)
    if not (straight or diagonal):
        return False
    distance = max(abs(files), abs(ranks))
    for step in range(1, distance):
        file = chr(ord(start[0]) + step * files // distance)
        rank = int(start[1]) + step * ranks // distance
        if f"{file}{rank}" in board:
            return False
    return True


def exposes_king(board: Board, start: str, target: str) -> bool:
    white = board[start].isupper()
    after = dict(board)
    after[target] = after.pop(start)
    king = next(s for s in after if after[s] == ("K" if white else "k"))
    enemies = [s for s in after if after[s].isupper() != white]
    return any(reaches(after, s, king) for s in enemies)


def origin_mark(start: str, rivals: list[str]) -> str:
    file, rank = start[0], start[1]
    if not rivals:
        return ""
    if all(rival[0] != file for rival in rivals):
        return file
    if all(rival[1] != rank for rival in rivals):
        return rank
    return start


def solve(pieces: str, start: str, target: str) -> str:
    board = {word[1:]: word[0] for word in pieces.split()}
    piece = board[start]
    twins = [s for s in board if board[s] == piece and s != start]
    rivals = [s for s in twins if reaches(board, s, target)]
    rivals = [s for s in rivals if not exposes_king(board, s, target)]
    mark = origin_mark(start, rivals)
    capture = "x" if target in board else ""
    return piece.upper() + mark + capture + target
