import sqlite3
from contextlib import closing

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "reminder-never-came"
REACHED = """
WITH RECURSIVE reached(name) AS (
    SELECT ? UNION SELECT member FROM members JOIN reached ON list = name
) SELECT name FROM reached
"""
QUEUE = """
class MailRoom:
    def __init__(self, lists):
        self.lists = lists

    def send(self, sender, address):
        found = [address]
        for name in found:
            found += [m for m in dict.fromkeys(self.lists.get(name, [])) if m not in found]
        return sorted(m for m in found if m not in self.lists and (m != sender or m == address))
"""


def test_reference_agrees_with_a_recursive_query():
    for (lists, messages), answer in answered_inputs("mailing_lists"):
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE TABLE members (list, member)")
            pairs = [(name.encode(), m.encode()) for name in lists for m in lists[name]]
            db.executemany("INSERT INTO members VALUES (?, ?)", pairs)
            for (sender, address), copies in zip(messages, answer, strict=True):
                reached = {name.decode() for (name,) in db.execute(REACHED, [address.encode()])}
                assert copies == sorted(reached - set(lists) - ({sender} - {address}))


def test_a_queue_passes():
    assert_accepted(LESSON, QUEUE)


def test_a_list_that_names_a_member_twice_exposes_a_careless_queue():
    assert_gives_a_wrong_value(LESSON, QUEUE.replace("dict.fromkeys(", "("))
