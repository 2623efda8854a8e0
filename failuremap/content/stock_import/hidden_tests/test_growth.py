"""The work grows no faster than a file. Statements, lines and SQLite's steps are counted."""

import logging
import sqlite3
import sys
from contextlib import closing
from itertools import groupby

import pytest
from intake import Store


def lines_run(action, *arguments):
    lines, before = 0, sys.gettrace()

    def count(frame, event, value):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        action(*arguments)
    finally:
        sys.settrace(before)
    return lines


@pytest.fixture(autouse=True)
def no_log(caplog):
    caplog.set_level(logging.WARNING, logger="intake")


SHAPES = {
    "one code": lambda n: "H,Hinge,1",
    "a few codes in turn": lambda n: f"{'Pp'[n % 2]}{n % 3},Pin,{n % 5 - 2}",
    "a new title halfway": lambda n: f"H,Hinge {n // 150},1",
    "many codes": lambda n: f"P{n},Pin,1",
}


def text_of(shape, size):
    return "\n".join(["code,title,quantity", *map(SHAPES[shape], range(size))])


@pytest.mark.parametrize("shape", SHAPES)
def test_repeated_codes_and_new_titles_do_not_cost_a_merge_for_each_row(shape):
    first = text_of(shape, 300)
    with closing(Store()) as store:
        for name, text in [("new", first), ("retitled", first.replace("in", "on"))]:
            statements = []
            store.database.trace(statements.append)
            store.load(name, text)
            # A statement is shown again for each trigger that it sets off.
            assert len(list(groupby(statements))) < 2.2 * 300


@pytest.mark.parametrize("shape", ["one code", "many codes"])
def test_sixteen_times_the_rows_take_at_most_forty_times_the_work(shape, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(steps_taken, 20)
        return connection

    def steps_taken():
        steps.append(1)

    def work(size):
        with closing(Store()) as store:
            steps.clear()
            store.load("mon", text_of(shape, size))
            store.load("tue", text_of(shape, size).replace("in", "on"))
            store.stock()
            store.files()
            store.withdraw("mon")
        return len(steps)

    assert lines_run(work, 320) < 30 * lines_run(work, 20)
    monkeypatch.setattr(sqlite3, "connect", counting)
    assert work(320) < 40 * work(20)
