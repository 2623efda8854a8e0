import sqlite3
from contextlib import closing

import pytest

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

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
    "no time is the largest 64-bit number": SHARED_KEY.replace("(inf if", "(2**63 - 1 if"),
    "times are compared as text": SLICED.replace("((time, name)", "((f'{time:018}', name)"),
    "only the start of an id counts": SLICED.replace(
        "(name for name in table if table[name] is None)",
        "((name for name in table if table[name] is None), key=lambda name: name[:32])",
    ),
}
WRONG_WHEN_LARGE = {
    "reading stops after 100 pages": SLICED.replace("len(ids), size)]", "len(ids), size)][:100]"),
    "a page holds 1,000 rows at most": SLICED.replace(
        "    timed =", "    size = min(size, 1000)\n    timed ="
    ),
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


@pytest.mark.parametrize("fault", WRONG_WHEN_LARGE)
def test_solutions_that_suit_only_small_inputs_are_exposed(fault):
    assert_gives_a_wrong_value(LESSON, WRONG_WHEN_LARGE[fault])


@pytest.mark.parametrize(
    "args",
    [
        ({"a": 2**63}, 1),
        ({"a" * 41: 0}, 1),
        ({"\xe9": 0}, 1),
        ({}, 10**6 + 1),
        ({a + b: 0 for a in "abcdefghijklm" for b in "abcdefghijkl"}, 1),
    ],
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
