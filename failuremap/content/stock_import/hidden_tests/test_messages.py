"""What the package says: in its log, and in its errors."""

import importlib
import io
import logging
import sqlite3
import sys
from contextlib import closing, redirect_stderr, redirect_stdout

import intake
import pytest

HEADER = "code,title,quantity\n"


def ordinary_use(package):
    with closing(package.Store()) as store:
        for day in range(1, 7):
            store.load(f"day {day}", f"{HEADER}H,a,2\nh,b,-2\nH,a,0\nP{day},Pin,1\nbad")
        store.load("empty", HEADER)
        store.withdraw("day 5")
        store.withdraw("day 1")
        answers(store)
        store.rejects("day 2")


def answers(store):
    return store.stock(), store.files(), store.former_titles("H")


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_the_package_prints_nothing_and_leaves_the_setting_up_of_logging_to_its_caller(monkeypatch):
    root, printed, modules = logging.getLogger(), io.StringIO(), sys.modules.copy()
    ours = [name for name in modules if name.partition(".")[0] == "intake"]
    with monkeypatch.context() as patch, redirect_stdout(printed), redirect_stderr(printed):
        patch.setattr(root, "handlers", [])
        patch.setattr(root, "level", logging.ERROR)
        for name in ours:
            patch.delitem(sys.modules, name)
        ordinary_use(importlib.import_module("intake"))
        assert (root.handlers, root.level) == ([], logging.ERROR)
    assert printed.getvalue() == ""
    for logger in map(logging.getLogger, ours):
        assert logger.propagate and logger.level == logging.NOTSET
        assert all(isinstance(handler, logging.NullHandler) for handler in logger.handlers)


def logged(caplog):
    """The messages of ordinary use, at INFO and at DEBUG. There are no others."""
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, logger="intake")
    ordinary_use(intake)
    told = {logging.INFO: [], logging.DEBUG: []}
    for record in caplog.records:
        assert record.name.partition(".")[0] == "intake", record.getMessage()
        assert record.levelno in told, record.getMessage()
        told[record.levelno].append(record.getMessage())
    return told.values()


def test_each_step_is_logged_at_its_level(caplog):
    info, _ = logged(caplog)
    expected = [
        *(f"day {day}: 4 accepted, 1 rejected" for day in range(1, 7)),
        "empty: 0 accepted, 0 rejected",
        "day 5: withdrawn",
        "day 1: withdrawn",
    ]
    assert [line for line in info if line in expected] == expected


def causes(error):
    return [error, *causes(error.__cause__)] if error else []


@pytest.mark.parametrize(
    ("name", "text", "kind", "fact"),
    [
        ("mon.csv", HEADER, "AlreadyLoaded", "mon.csv"),
        ("tue.csv", "code,title", "BadHeader", "quantity"),
        ("tue.csv", "code,title,Title,quantity", "BadHeader", "title"),
        ("tue.csv", "", "BadHeader", "code"),
    ],
)
def test_a_refusal_gives_its_reason(name, text, kind, fact):
    with closing(intake.Store()) as store:
        store.load("mon.csv", HEADER)
        with pytest.raises(intake.LoadError, match=name) as caught:
            store.load(name, text)
        assert type(caught.value.__cause__) is getattr(intake, kind)
        assert fact in str(caught.value.__cause__)
        with pytest.raises(intake.UnknownFile, match="wed"):
            store.rejects("wed")


@pytest.mark.parametrize("event", ["INSERT", "UPDATE", "DELETE"])
def test_a_write_may_fail_in_any_table(event):
    """A call that does not make that write succeeds. One that does is refused as a whole."""
    with closing(intake.Store()) as store:
        tables = store.database.run(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        for (table,) in tables:
            while len(store.files()) < 4:
                store.load(f"{table} {len(store.files())}", f"{HEADER}H,Hinge,1")
            store.database.run(
                f"""CREATE TEMP TRIGGER refuse BEFORE {event} ON {table}
                BEGIN SELECT RAISE(ABORT, 'refused'); END"""
            )
            text = f"{HEADER}H,a,1\nH,b,2\nH,a,3\nN,Nut,1\nbad"
            assert_all_or_nothing(store, [intake.LoadError], store.load, table, text)
            for name, _ in store.files()[::-1]:
                assert_all_or_nothing(store, [], store.withdraw, name)
            store.database.run("DROP TRIGGER refuse")


def assert_all_or_nothing(store, wrappers, call, *arguments):
    before = answers(store)
    try:
        call(*arguments)
    except intake.IntakeError as error:
        kinds = [type(cause) for cause in causes(error)]
        assert kinds == [*wrappers, intake.DatabaseError, sqlite3.IntegrityError]
        assert answers(store) == before
    else:
        assert store.files() != before[1]
        assert sum(row[2] for row in store.stock()) == sum(row[1] for row in store.files())


def test_a_closed_store_refuses_each_call():
    store = intake.Store()
    store.close()
    with pytest.raises(intake.LoadError) as caught:
        store.load("mon", HEADER)
    assert isinstance(caught.value.__cause__, intake.DatabaseError)
    calls = {"stock": [], "files": [], "rejects": ["a"], "withdraw": ["a"], "former_titles": ["H"]}
    for name, arguments in calls.items():
        with pytest.raises(intake.DatabaseError) as caught:
            getattr(store, name)(*arguments)
        assert isinstance(caught.value.__cause__, sqlite3.Error)
