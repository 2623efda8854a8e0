import sqlite3
from contextlib import closing

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "twice-the-cables"
# Beside min(), SQLite gives the other columns of the row that has the minimum.
GROUPED = """
SELECT min(rowid), near, far, count(*) FROM seen
GROUP BY min(lower(near), lower(far)), max(lower(near), lower(far)) ORDER BY 1
"""
KEYED = """
def solve(sightings):
    rows = {}
    for ends in sightings:
        rows.setdefault(tuple(sorted(map(str.upper, ends))), [*ends, 0])[2] += 1
    return list(rows.values())
"""


def test_reference_agrees_with_sqlite():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE seen (near, far)")
        for (sightings,), answer in answered_inputs("cable_survey"):
            db.execute("DELETE FROM seen")
            db.executemany("INSERT INTO seen VALUES (?, ?)", sightings)
            assert answer == [list(row[1:]) for row in db.execute(GROUPED)], sightings


def test_a_sorted_tuple_passes():
    assert_accepted(LESSON, KEYED)


def test_joining_the_ends_with_a_hyphen_fails():
    assert_gives_a_wrong_value(LESSON, KEYED.replace("tuple(", "'-'.join("))
