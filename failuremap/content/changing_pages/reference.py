import json

Table = dict[str, int]


def in_order(table: Table) -> list[tuple[int, str]]:
    return sorted((time, name) for name, time in table.items())


def next_page(table: Table, cursor: str | None, size: int) -> tuple[list[str], str | None]:
    rows = in_order(table)
    if cursor is not None:
        last = tuple(json.loads(cursor))
        rows = [row for row in rows if row > last]
    page = rows[:size]
    if not page:
        return [], None
    names = [name for _, name in page]
    return names, json.dumps(page[-1])
