import sqlite3
from contextlib import closing

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "half-the-reminders"
PADDED = """
def next_page(table, cursor, size):
    keys = sorted(f"{time:020} {name}" for name, time in table.items())
    page = [key for key in keys if key > (cursor or "")][:size]
    return [key[21:] for key in page], max(page, default="")
"""
SORT_ONCE_AND_SLICE = """
def next_page(table, cursor, size):
    global rows
    if cursor is None:
        rows = sorted(table, key=lambda name: (table[name], name))
    start = int(cursor or 0)
    return rows[start : start + size], str(start + size)
"""
EVERY_ID_SEEN = """
def next_page(table, cursor, size):
    seen = (cursor or "").split()
    page = sorted(table.keys() - seen, key=lambda name: (table[name], name))[:size]
    return page, " ".join(seen + page)
"""


def pages(db, table, size, changes):
    db.execute("CREATE TABLE rows (id TEXT PRIMARY KEY, time INTEGER)")
    waiting, last = [table, *changes], (-1, "")
    query = "SELECT time, id FROM rows WHERE (time, id) > (?, ?) ORDER BY time, id LIMIT ?"
    while True:
        db.executemany("REPLACE INTO rows VALUES (?, ?)", waiting.pop(0).items() if waiting else [])
        db.execute("DELETE FROM rows WHERE time IS NULL")
        if not (page := db.execute(query, [*last, size]).fetchall()):
            return
        last = page[-1]
        yield [name for _, name in page]


def test_reference_agrees_with_sqlite():
    for args, answer in answered_inputs("changing_pages"):
        with closing(sqlite3.connect(":memory:")) as db:
            assert answer == list(pages(db, *args)), args


def test_a_cursor_of_padded_text_passes():
    assert_accepted(LESSON, PADDED)


@pytest.mark.parametrize(
    "source", [SORT_ONCE_AND_SLICE, EVERY_ID_SEEN, PADDED.replace("{time:020}", "{time:<20}")]
)
def test_other_ways_of_keeping_the_place_fail(source):
    assert_gives_a_wrong_value(LESSON, source)


def test_a_cursor_that_is_not_text_is_explained():
    verdict = judge_of(LESSON).verdict(SORT_ONCE_AND_SLICE.replace("str(start", "(start"))
    assert not verdict.passed and "A cursor is text" in repr(verdict)
