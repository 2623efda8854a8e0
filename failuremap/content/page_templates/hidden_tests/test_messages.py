"""What the package says: in its log, and in its errors."""

import importlib
import io
import logging
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest
import stencil


def ordinary_use(package):
    site = package.Site()
    site.save("base", "{% block main %}{% end %}{{ motto }}{{ room.age | default x }}")
    site.save("card", "{% if no %}{% set x = row %}{% end %}{{ x }}{{ rows | count }}")
    room = '{% extends "base" %}{% block main %}{% for row in rows %}{% include "card" %}'
    for mark in "aaba":
        site.save("room", room + mark + "{% end %}{% end %}")
        site.render("room", {"x": 1, "room": {}, "rows": [[n] for n in range(3)]})
    site.render("card", {"rows": [[n] for n in range(200)]})
    site.delete("room")
    site.delete("unknown")


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_the_package_prints_nothing_and_leaves_the_setting_up_of_logging_to_its_caller(monkeypatch):
    root, printed, modules = logging.getLogger(), io.StringIO(), sys.modules.copy()
    ours = [name for name in modules if name.partition(".")[0] == "stencil"]
    with monkeypatch.context() as patch, redirect_stdout(printed), redirect_stderr(printed):
        patch.setattr(root, "handlers", [])
        patch.setattr(root, "level", logging.ERROR)
        for name in ours:
            patch.delitem(sys.modules, name)
        ordinary_use(importlib.import_module("stencil"))
        assert (root.handlers, root.level) == ([], logging.ERROR)
    assert printed.getvalue() == ""
    for logger in map(logging.getLogger, ours):
        assert logger.propagate and logger.level == logging.NOTSET
        assert all(isinstance(handler, logging.NullHandler) for handler in logger.handlers)


def logged(caplog):
    """The messages of ordinary use, at INFO and at DEBUG. There are no others."""
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, logger="stencil")
    ordinary_use(stencil)
    told = {logging.INFO: [], logging.DEBUG: []}
    for record in caplog.records:
        assert record.name.partition(".")[0] == "stencil", record.getMessage()
        assert record.levelno in told, record.getMessage()
        told[record.levelno].append(record.getMessage())
    return told.values()


def test_each_step_is_logged_at_its_level(caplog):
    info, debug = logged(caplog)
    expected = [
        "saved base",
        "saved card",
        *["saved room", "rendered room"] * 4,
        "rendered card",
        "deleted room",
        "deleted unknown",
    ]
    assert [line for line in info if line in expected] == expected
    assert {f"building {name}" for name in ("base", "card", "room")} <= set(debug)
    assert {"motto has no value", "room.age has no value"} <= set(debug)
    assert "rows has no value" not in debug


@pytest.mark.parametrize(
    ("source", "kind", "facts", "line"),
    [
        ("\n\n{{ 9lives }}", "ParseError", ["9lives"], 3),
        ("{{ a b }}", "ParseError", ["one value"], 1),
        ("{#\n#}{{ else }}", "ParseError", ["else"], 2),
        ("{% if a %}\n{{ a | lower }}{% end %}", "ParseError", ["lower"], 2),
        ("{{ a | join }}", "ParseError", ["join", "1", "0"], 1),
        ("\n{% for a in b %}", "ParseError", ["end"], 2),
        ("\n{% while a %}", "ParseError", ["while a"], 2),
        ("{% block top %}{% end %}\n{% block top %}{% end %}", "ParseError", ["top"], 2),
        ('{% extends "card" %}', "ParseError", ["card"], None),
        ('{% extends "ghost" %}', "MissingTemplate", ["ghost"], None),
        ('{% include "ghost" %}', "MissingTemplate", ["ghost"], None),
        ('{% include "card" %}', "RenderError", ["20"], None),
        ("{{ rows }}", "RenderError", ["list"], None),
        ("{% for a in word %}{% end %}", "RenderError", ["'clock'"], None),
    ],
)
@pytest.mark.parametrize("tag", ["include", "extends"])
def test_a_failure_gives_its_reason_each_time(tag, source, kind, facts, line):
    site, data = stencil.Site(), {"rows": [1], "word": "clock"}
    site.save("home", f'{{% {tag} "card" %}}')
    site.save("card", "fine")
    assert site.render("home", data) == "fine"
    site.save("card", source)
    for _ in range(2):
        with pytest.raises(stencil.PageError, match="home") as caught:
            site.render("home", data)
        cause = caught.value.__cause__
        assert type(cause) is getattr(stencil, kind) and isinstance(cause, stencil.StencilError)
        for fact in facts:
            assert fact in str(cause)
        if line:
            assert cause.__notes__ == [f"in card, line {line}"]
    site.save("card", "fine")
    assert site.render("home", data) == "fine"
