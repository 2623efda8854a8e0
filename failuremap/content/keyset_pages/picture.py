from failuremap.picture import Cell, Grid

MOST_ROWS = 9
LONGEST_TEXT = 20


def draw(table: dict[str, int | None], size: int) -> Grid | None:
    texts = [*table, *map(str, table.values())]
    if not 0 < len(table) <= MOST_ROWS or max(map(len, texts)) > LONGEST_TEXT:
        return None
    rows = [[Cell(heading, "label") for heading in ("", "id", "time")]]
    ordered = sorted(table, key=lambda name: (table[name] is None, table[name], name))
    for index, name in enumerate(ordered):
        page, place = divmod(index, size)
        cells = [Cell(text, "amber" if page % 2 else "blue") for text in (name, str(table[name]))]
        rows.append([Cell("" if place else f"page {page + 1}", "label"), *cells])
    return Grid(rows, "The table in the contract's order. The colour changes with each page.")
