"""What the package says: in its log, and in its errors."""

import importlib
import io
import logging
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest
import scheduler


def ordinary_use(package):
    night, job = package.Scheduler(), package.Job
    night.resize("db", 2)
    night.add(job("a", "db", 2, limit=9, tries=2, fails=1))
    night.add(job("b", "db", 9, limit=1))
    night.add(job("c", "db", 1, after=("a",)))
    night.add(job("d", "db", 1, after=("a", "c")))
    night.add(job("e", "db", 9, limit=9))
    night.add(job("f", "db", 1))
    for priority in [5, 1, 5] * 12:
        night.prioritise("e", priority)
    night.cancel("f")
    night.advance(4)
    night.prioritise("b", 1)
    for name in "eeb":
        night.cancel(name)
    night.resize("db", 1)
    night.finish()
    package.timeline(night.runs)
    package.summary(night.runs)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_the_package_prints_nothing_and_leaves_the_setting_up_of_logging_to_its_caller(monkeypatch):
    root, printed, modules = logging.getLogger(), io.StringIO(), sys.modules.copy()
    ours = [name for name in modules if name.partition(".")[0] == "scheduler"]
    with monkeypatch.context() as patch, redirect_stdout(printed), redirect_stderr(printed):
        patch.setattr(root, "handlers", [])
        patch.setattr(root, "level", logging.ERROR)
        for name in ours:
            patch.delitem(sys.modules, name)
        ordinary_use(importlib.import_module("scheduler"))
        assert (root.handlers, root.level) == ([], logging.ERROR)
    assert printed.getvalue() == ""
    for logger in map(logging.getLogger, ours):
        assert logger.propagate and logger.level == logging.NOTSET
        assert all(isinstance(handler, logging.NullHandler) for handler in logger.handlers)


def logged(caplog):
    """The messages of ordinary use, at INFO and at DEBUG. There are no others."""
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, logger="scheduler")
    ordinary_use(scheduler)
    told = {logging.INFO: [], logging.DEBUG: []}
    for record in caplog.records:
        assert record.name.partition(".")[0] == "scheduler", record.getMessage()
        assert record.levelno in told, record.getMessage()
        told[record.levelno].append(record.getMessage())
    return told.values()


def test_each_step_is_logged_at_its_level(caplog):
    info, _ = logged(caplog)
    expected = [
        "db goes from 0 to 2 workers",
        "0: a starts on db/1",
        "0: b starts on db/2",
        "1: b timed out",
        "1: e starts on db/2",
        "2: a failed",
        "3: a starts on db/1",
        "4: e cancelled",
        "db goes from 2 to 1 workers",
        "5: a done",
        "5: c starts on db/1",
        "6: c done",
        "6: d starts on db/1",
        "7: d done",
    ]
    assert [line for line in info if line in expected] == expected


@pytest.mark.parametrize(
    ("verb", "arguments", "facts"),
    [
        ("resize", ["web", -3], ["web", "-3"]),
        ("add", [scheduler.Job("dump", "db", 1)], ["dump", "already"]),
        ("add", [scheduler.Job("mail", "web", 1)], ["web", "pool"]),
        ("add", [scheduler.Job("mail", "db", 1, after=("dump", "ghost"))], ["ghost"]),
        ("add", [scheduler.Job("mail", "db", 1, after=("mail",))], ["mail"]),
        ("add", [scheduler.Job("mail", "db", 0)], ["mail", "minute"]),
        ("add", [scheduler.Job("mail", "db", 1, limit=0)], ["mail", "limit"]),
        ("add", [scheduler.Job("mail", "db", 1, tries=0)], ["mail", "try"]),
        ("prioritise", ["ghost", 5], ["ghost"]),
        ("cancel", ["ghost"], ["ghost"]),
        ("advance", [3], ["17"]),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(verb, arguments, facts):
    night = scheduler.Scheduler()
    night.resize("db", 1)
    night.add(scheduler.Job("dump", "db", 20))
    night.advance(17)
    with pytest.raises(scheduler.SchedulerError) as caught:
        getattr(night, verb)(*arguments)
    for fact in facts:
        assert fact in str(caught.value)
    night.add(scheduler.Job("mail", "db", 1))
    night.finish()
    assert scheduler.timeline(night.runs) == "db/1  dump 0-20, mail 20-21"
