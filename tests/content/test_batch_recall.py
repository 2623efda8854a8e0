import sqlite3
from contextlib import closing

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "still-on-the-shelf"
PULLED = """
SELECT total(packs) FROM stock WHERE upper(replace(replace(code, ' ', ''), '-', ''))
IN (SELECT upper(replace(replace(code, ' ', ''), '-', '')) FROM notice)
"""
LISTED = """
def solve(notice, shops):
    key = lambda code: "".join(filter(str.isalnum, code.lower()))
    bad = [key(code) for code in notice]
    return {shop: sum(n for code, n in shops[shop] if key(code) in bad) for shop in shops}
"""


def test_reference_agrees_with_sqlite():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("CREATE TABLE notice (code); CREATE TABLE stock (code, packs)")
        for (notice, shops), answer in answered_inputs("batch_recall"):
            db.execute("DELETE FROM notice")
            db.executemany("INSERT INTO notice VALUES (?)", zip(notice))
            assert answer.keys() == shops.keys()
            for shop, stock in shops.items():
                db.execute("DELETE FROM stock")
                db.executemany("INSERT INTO stock VALUES (?, ?)", stock)
                assert (answer[shop],) == db.execute(PULLED).fetchone(), (notice, stock)


def test_a_list_passes():
    assert_accepted(LESSON, LISTED)


def test_searching_the_codes_as_one_text_fails():
    assert_gives_a_wrong_value(LESSON, LISTED.replace("in bad)", "in ' '.join(bad))"))
