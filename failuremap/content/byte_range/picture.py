from failuremap.picture import Cell, Grid

MOST_BYTES = 16


def draw(header: str, size: int) -> Grid | None:
    left, right = header.removeprefix("bytes=").split("-")
    if left:
        asked = range(int(left), int(right) + 1 if right else max(size, int(left) + 1))
    else:
        asked = range(size - int(right), size)
    start, stop = min(asked.start, 0), max(asked.stop, size)
    if stop - start > MOST_BYTES:
        return None
    places, gap = range(start, stop), Cell(tone="blank")
    request = [Cell("•", "amber") if place in asked else gap for place in places]
    file = [Cell(str(place), "blue") if 0 <= place < size else gap for place in places]
    return Grid(
        [[Cell("asked", "label"), *request], [Cell("file", "label"), *file]],
        f"Blue: the file's bytes, by position. Amber dots: what {header} asks for.",
    )
