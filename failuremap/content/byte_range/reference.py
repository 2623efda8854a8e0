NOT_SATISFIABLE = 416


def solve(header: str, size: int) -> list[int] | int:
    left, right = header.removeprefix("bytes=").split("-")
    if left and right:
        first = int(left)
        last = min(int(right), size - 1)
    elif left:
        first = int(left)
        last = size - 1
    else:
        first = max(size - int(right), 0)
        last = size - 1
    if 0 <= first <= last < size:
        return [first, last]
    return NOT_SATISFIABLE
