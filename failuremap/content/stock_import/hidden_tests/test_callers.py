"""What a caller relies on beside the totals: text, errors, the log and the cost."""

import logging
import sqlite3
from contextlib import closing
from random import Random

import pytest
from intake import DatabaseError, LoadError, Store, TooManyRejects, UnknownFile


@pytest.fixture
def store():
    with closing(Store()) as store:
        yield store


def text_of(*rows):
    return "\n".join(["code,title,quantity", *(",".join(map(str, row)) for row in rows)])


def answers(store):
    titles = [store.former_titles(code) for code, *_ in store.stock()]
    return store.stock(), store.files(), titles


def expected(files, parts):
    """`parts` has each part's first spelling, and then all the titles that it has had."""
    stock, titles = [], []
    for key, (code, *had) in sorted(parts.items()):
        moves = [(name, n) for name, rows in files.items() for c, _, n in rows if c.upper() == key]
        stock.append((code, had[-1], sum(n for _, n in moves), moves[-1][0]))
        titles.append(sorted(set(had) - {had[-1]}))
    return stock, [(name, sum(row[2] for row in rows)) for name, rows in files.items()], titles


@pytest.mark.parametrize("seed", range(6))
def test_a_store_is_right_after_every_load_refusal_and_withdrawal(store, seed):
    rng, files, parts = Random(seed), {}, {}
    for day in range(75):
        name = f"file {rng.randrange(40)}"
        codes = rng.choices("AaBbCDE", [9, 3, 4, 2, 2, 1, 1], k=rng.choice([0, 1, 1, 2, 6]))
        rows = [(code, rng.choice(["x", "X", "y"]), rng.randint(-2, 2)) for code in codes]
        if files and (day > 50 or name in files):
            name = name if name in files else rng.choice(list(files))
            store.withdraw(name)
            del files[name]
            listed = {row[0].upper() for rows in files.values() for row in rows}
            parts = {key: parts[key] for key in listed}
        elif rng.random() < 0.1:
            with pytest.raises(LoadError):
                store.load(name, text_of(*rows, *["?"] * 7))
        else:
            store.load(name, text_of(*rows))
            files[name] = rows
            for code, title, _ in rows:
                parts.setdefault(code.upper(), [code]).append(title)
        assert answers(store) == expected(files, parts)


def test_titles_codes_and_names_are_kept_exactly(store):
    titles = ["Öse", "öse", "O\u0308se", "6' rod; --", "100%", "007", "7", "7.0", "NULL", "螺丝"]
    name = "o'clock 100% ü?.csv"
    store.load(name, text_of(*[("007", title, 1) for title in titles * 2], ("7", "Pin", 1)))
    assert store.stock() == [("007", "螺丝", 20, name), ("7", "Pin", 1, name)]
    assert store.former_titles("007") == sorted(titles[:-1])
    assert store.former_titles("0_7") == store.former_titles("%") == []
    store.withdraw(name)
    assert answers(store) == ([], [], [])


def test_windows_line_ends_will_do(store):
    store.load("a", 'code,quantity,title\r\nH,1,Hinge\r\n\r\nbad\r\nH,2,"Hinge,\fbrass"\r\n')
    assert answers(store) == ([("H", "Hinge, brass", 3, "a")], [("a", 3)], [["Hinge"]])
    assert store.rejects("a") == [(4, "cells")]


def test_totals_are_whole_numbers(store):
    for day in range(6):
        store.load(str(day), text_of(("A", "a", 999_999), ("B", "b", 0)) if day else text_of())
    store.withdraw("4")
    totals = [row[2] for row in store.stock()] + [row[1] for row in store.files()]
    assert repr(totals) == repr([3_999_996, 0, 0, *[999_999] * 4])


def test_every_row_is_counted_in_the_log(store, caplog):
    caplog.set_level(logging.INFO, logger="intake")
    rows = [("H", "a", 1), ("H", "a", 1), ("h", "b", -2), ("H", "a", 0), ("S", "s", 0)]
    store.load("mon", text_of(*rows, *["?"] * 5))
    with pytest.raises(LoadError, match="tue") as caught:
        store.load("tue", text_of(*rows, *["?"] * 6))
    assert isinstance(caught.value.__cause__, TooManyRejects)
    assert str(caught.value.__cause__) == "6 rejected, and 5 accepted"
    with pytest.raises(UnknownFile, match="tue"):
        store.withdraw("tue")
    store.withdraw("mon")
    told = [record.getMessage() for record in caplog.records if record.levelno == logging.INFO]
    assert told.count("mon: 5 accepted, 5 rejected") == told.count("mon: withdrawn") == 1
    assert "tue: withdrawn" not in told


def test_what_the_database_refuses_is_reported_and_changes_nothing(store):
    for day in range(1, 12):
        store.load(str(day), text_of(("H", "Hinge", day), (f"P{day}", "Pin", 1)))
    before = answers(store)
    for event in ("INSERT", "DELETE"):
        store.database.run(
            f"""CREATE TEMP TRIGGER no_{event} BEFORE {event} ON parts
            WHEN {"new" if event == "INSERT" else "old"}.code <> 'H'
            BEGIN SELECT RAISE(ABORT, 'refused'); END"""
        )
    with pytest.raises(LoadError) as caught:
        store.load("new", text_of(("H", "a", 1), ("H", "b", 1), ("N", "Nut", 1)))
    assert isinstance(caught.value.__cause__, DatabaseError)
    with pytest.raises(DatabaseError):
        store.withdraw("5")
    assert answers(store) == before
    store.database.run("DROP TRIGGER no_DELETE")
    store.withdraw("11")
    assert store.stock()[0] == ("H", "Hinge", 55, "10")


def test_two_stores_can_be_open_at_once(store):
    with closing(Store()) as other:
        for day, title in enumerate("abab"):
            store.load(str(day), text_of(("H", title, 1)))
            other.load(str(day), text_of(("h", "a", 2)))
        assert (store.stock(), store.former_titles("H")) == ([("H", "b", 4, "3")], ["a"])
        assert (other.stock(), other.former_titles("H")) == ([("h", "a", 8, "3")], [])


def test_rows_are_merged_in_batches(store):
    for title in ("Pin", "Peg"):
        statements = []
        store.database.trace(statements.append)
        store.load(title, text_of(*[(f"P{number % 150}", title, 1) for number in range(450)]))
        store.database.trace(None)
        assert 0 < len(statements) < 4 * 450


def test_a_day_costs_no_more_as_the_days_go_by(monkeypatch):
    steps, costs, connect = [], [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 50)
        return connection

    monkeypatch.setattr(sqlite3, "connect", counting)
    with closing(Store()) as store:
        for day in range(100):
            steps.clear()
            store.load(str(day), text_of(*[(f"P{number}", "Pin", 1) for number in range(8)]))
            costs.append(len(steps))
    assert min(costs[-5:]) <= 2 * max(costs[:4])
