import sqlite3
from contextlib import closing

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "nobody-was-paged"
FIRED = """
SELECT place FROM rules JOIN sample USING (metric)
WHERE CASE side WHEN 'above' THEN value > bar ELSE value < bar END ORDER BY place
"""
DEFAULTS = """
def solve(rules, samples):
    alarms = []
    for m, side, limit in rules:
        def fires(s, m=m, side=side, limit=limit):
            return m in s and (s[m] > limit if side == "above" else s[m] < limit)
        alarms.append((f"{m} {side} {limit}", fires))
    return [[text for text, fires in alarms if fires(s)] for s in samples]
"""


def sortable(number):
    """SQLite's integers stop short of the contract's."""
    return f"{number + 2**64:020}"


def test_reference_agrees_with_a_join():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE rules (place, metric, side, bar)")
        db.execute("CREATE TABLE sample (metric, value)")
        for (rules, samples), answer in answered_inputs("alert_rules"):
            db.execute("DELETE FROM rules")
            rows = [(n, m.encode(), side, sortable(bar)) for n, (m, side, bar) in enumerate(rules)]
            db.executemany("INSERT INTO rules VALUES (?, ?, ?, ?)", rows)
            for sample, alerts in zip(samples, answer, strict=True):
                db.execute("DELETE FROM sample")
                rows = [(metric.encode(), sortable(value)) for metric, value in sample.items()]
                db.executemany("INSERT INTO sample VALUES (?, ?)", rows)
                assert alerts == [" ".join(map(str, rules[n])) for (n,) in db.execute(FIRED)]


def test_default_arguments_pass():
    assert_accepted(LESSON, DEFAULTS)


def test_leaving_the_side_unbound_fails():
    assert_gives_a_wrong_value(LESSON, DEFAULTS.replace("side=side, ", ""))
