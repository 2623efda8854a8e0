import sqlite3
from contextlib import closing

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "we-had-no-pie"
PRICES = {"soup": 6, "pie": 14, "tea": 3}
LISTS = f"""
class Till:
    def __init__(self):
        self.tabs = {{}}

    def order(self, table, dish):
        self.tabs.setdefault(table, []).append(dish)

    def move(self, table, other):
        self.tabs[other] = self.tabs.pop(table, []) + self.tabs.get(other, [])

    def bill(self, table):
        had = self.tabs.pop(table, [])
        return dict(dishes={{d: had.count(d) for d in had}}, total=sum(map({PRICES}.get, had)))
"""


def bills(db, steps):
    db.execute("CREATE TABLE orders (seat, dish, price)")
    for action, table, *rest in steps:
        if action == "order":
            db.execute("INSERT INTO orders VALUES (?, ?, ?)", [table, *rest, PRICES[rest[0]]])
        elif action == "move":
            db.execute("UPDATE orders SET seat = ? WHERE seat = ?", [*rest, table])
        else:
            query = "SELECT dish, count(*), sum(price) FROM orders WHERE seat = ? GROUP BY dish"
            rows = db.execute(query, [table]).fetchall()
            db.execute("DELETE FROM orders WHERE seat = ?", [table])
            yield {"dishes": {d: n for d, n, _ in rows}, "total": sum(row[2] for row in rows)}


def test_reference_agrees_with_sqlite():
    for (steps,), answer in answered_inputs("table_bills"):
        with closing(sqlite3.connect(":memory:")) as db:
            assert answer == list(bills(db, steps)), steps


def test_plain_lists_pass():
    assert_accepted(LESSON, LISTS)


def test_a_move_that_leaves_the_tab_behind_fails():
    assert_gives_a_wrong_value(LESSON, LISTS.replace("pop(table, []) +", "get(table, []) +"))


def test_a_move_to_the_same_table_must_keep_the_tab():
    source = LISTS.replace(
        "self.tabs.pop(table, []) + self.tabs.get(other, [])",
        "self.tabs.get(table, []) + self.tabs.get(other, []); self.tabs.pop(table, None)",
    )
    assert_gives_a_wrong_value(LESSON, source)
