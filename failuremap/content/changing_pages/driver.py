from typing import Any

LONGEST_CURSOR = 100


def observe(
    program: Any, table: dict[str, int], size: int, changes: list[dict[str, int | None]]
) -> list[list[str]]:
    pages: list[list[str]] = []
    cursor = None
    most_pages = len(table) + sum(map(len, changes))
    while len(pages) <= most_pages:  # A reader that goes round in circles is stopped.
        page, cursor = program.next_page(dict(table), cursor, size)
        if not page:
            break
        if not isinstance(cursor, str) or len(cursor) > LONGEST_CURSOR:
            raise ValueError(f"A cursor is text of at most {LONGEST_CURSOR} characters.")
        change = changes[len(pages)] if len(pages) < len(changes) else {}
        table = {name: time for name, time in (table | change).items() if time is not None}
        pages.append(page[:])
    return pages
