Span = list[int]


def busy_blocks(bookings: list[Span]) -> list[Span]:
    blocks: list[Span] = []
    for start, end in sorted(bookings):
        if blocks and start <= blocks[-1][1]:
            blocks[-1][1] = max(blocks[-1][1], end)
        else:
            blocks.append([start, end])
    return blocks


def clashes(block: Span, request: Span) -> bool:
    busy_from, busy_until = block
    start, end = request
    return start < busy_until and busy_from < end


def solve(bookings: list[Span], request: Span) -> list[Span]:
    blocks = busy_blocks(bookings)
    return [block for block in blocks if clashes(block, request)]
