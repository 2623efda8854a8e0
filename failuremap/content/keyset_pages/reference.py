import json
from typing import NamedTuple


class Row(NamedTuple):
    id: str
    time: int | None


def make_cursor(row: Row) -> str:
    return json.dumps([row.id, row.time])


def follows(row: Row, cursor: str) -> bool:
    last = Row(*json.loads(cursor))
    if row.time == last.time:
        return row.id > last.id
    if row.time is None or last.time is None:
        return last.time is not None
    return row.time > last.time


def solve(table: dict[str, int | None], size: int) -> list[list[str]]:
    rows = [Row(*item) for item in table.items()]
    rows.sort(key=lambda row: (row.time is None, row.time, row.id))
    pages = []
    found = rows
    for _ in rows:  # A safety cap: never more pages than rows.
        pages.append([row.id for row in found[:size]])
        if len(found) <= size:
            break
        cursor = make_cursor(found[size - 1])
        found = [row for row in rows if follows(row, cursor)]
    return pages
