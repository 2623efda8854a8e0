import sqlite3
from contextlib import closing

import pytest

from failuremap.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "export-comes-up-short"

SLICED = """
def solve(table, size):
    timed = sorted((time, name) for name, time in table.items() if time is not None)
    ids = [name for _, name in timed] + sorted(name for name in table if table[name] is None)
    return [ids[start : start + size] for start in range(0, len(ids), size)]
"""
SHARED_KEY = """
from heapq import nsmallest
from math import inf

def solve(table, size):
    keys = [(inf if time is None else time, name) for name, time in table.items()]
    pages, cursor = [], (-1, "")
    while page := nsmallest(size, (key for key in keys if key > cursor)):
        pages.append([name for _, name in page])
        cursor = page[-1]
    return pages
"""
WRONG = {
    "times become floats": SHARED_KEY.replace("else time,", "else float(time),"),
    "time zero is no time": SHARED_KEY.replace("time is None", "not time"),
    "an empty table has a page": SLICED.replace("len(ids), size", "len(ids) or 1, size"),
}


def test_reference_agrees_with_sqlite():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE events (id TEXT, time INTEGER)")
        for (table, size), answer in answered_inputs("keyset_pages"):
            database.execute("DELETE FROM events")
            database.executemany("INSERT INTO events VALUES (?, ?)", table.items())
            query = database.execute("SELECT id FROM events ORDER BY time NULLS LAST, id")
            pages = []
            while page := query.fetchmany(size):
                pages.append([name for (name,) in page])
            assert same(answer, pages), (table, size)


@pytest.mark.parametrize("source", [SLICED, SHARED_KEY], ids=["sliced", "shared key"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("fault", WRONG)
def test_subtly_wrong_solutions_fail(fault):
    assert_gives_a_wrong_value(LESSON, WRONG[fault])
