"""Every control of every widget is used as a learner would use it."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from failuremap.model import Program
from failuremap.views.notebook import NotebookLesson
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from tests.support import CHESS, RURAL, judge_of
from tests.views.user import User

PROGRAMS = judge_of(RURAL).family.programs


@pytest.fixture
def lesson(tmp_path):
    return NotebookLesson(judge_of(RURAL).family, tmp_path)


def events(lesson):
    return [event.event for event in Journal(lesson.folder).read().events]


def test_predict(lesson):
    user = User(lesson.show.predict())
    assert "box is empty" in user.click("Run it")
    for guess, answer in [("RR 2 BOX 11", "Well"), ("'RR'", "else"), ("raises KeyError", "else")]:
        user.set("It returns", guess)
        assert answer in user.click("Run it")
    assert events(lesson) == ["predict"] * 3
    assert user.used_everything()


def test_predict_accepts_the_error_that_is_raised(lesson):
    versions = {**lesson.family.versions, "broken": Program.of("def solve(line): return {}[line]")}
    family = replace(lesson.family, versions=versions)
    user = User(NotebookLesson(family, lesson.folder).show.predict())
    user.set("It returns", "KeyError")
    assert "Well predicted" in user.click("Run it")


@pytest.mark.parametrize(
    ("typed", "expected", "answer"),
    [
        ("RR²", "RR ²", "outside the contract"),
        ("RR77 BOX 1", "RR77 BOX 1", "not its right result"),
        ("bx 7", "BOX 7", "gets it right too"),
        ("solve('RR21 BOX 3')", "RR 21 BOX 3", "input from the report"),
        ("RR456 BOX 9", "RR 456 BOX 9", "solve('RR0')"),
        ("'unclosed", "x", "Could not read"),
    ],
)
def test_break_it(lesson, typed, expected, answer):
    user = User(lesson.show.break_it())
    user.set("Input", typed)
    user.set("Right result", expected)
    assert answer in user.click("Try to break it")
    assert user.used_everything()


def test_picking_the_caller_is_close(tmp_path):
    lesson = NotebookLesson(judge_of(CHESS).family, tmp_path)
    last_line = lesson.family.programs["broken"].count("\n")
    assert lesson.pick_line(last_line).detail.startswith("Close")
    assert lesson.pick_line(last_line - 1).detail.startswith("Step on")


def test_review(lesson):
    user = User(lesson.show.review())
    assert "word[3:]" not in user.text
    assert "word[3:]" in user.click("Show the patch")
    assert "Choose Approve or Reject" in user.click("Submit")
    user.set("Your decision", "Approve")
    assert "fails on your own input" in user.click("Submit")
    user.set("Your decision", "Reject")
    assert "input from the report" in user.click("Submit")
    user.set("Input", "solve('RR5')")
    assert "leaves failing: fused two-digit route" in user.click("Submit")
    user.set("Input", "BOX 1")
    assert "proves nothing" in user.click("Submit")
    user.set("Your decision", "Approve")
    assert "should not be merged" in user.click("Submit")
    assert user.used_everything()


def test_check_and_hints(lesson):
    user = User(lesson.show.check())
    assert "not attempted" in user.text
    assert events(lesson) == []
    for number in (1, 2, 3):
        assert f"Hint {number}" not in user.text
        assert f"Hint {number}" in user.click("Hint")
    assert user.labels == []
    lesson.check(PROGRAMS["fixed"])
    assert "Passed" in User(lesson.show.check()).text
    assert user.used_everything()
    lesson.check("def solve(line):\n    print('<b>seen')\n    raise KeyError('<i>')")
    user = User(lesson.show.check())
    shown = user.text
    assert "Passed" not in shown
    assert "<b>seen" in shown
    assert "line 3, in solve" in shown
    assert "<i>" not in user.markup


def test_a_fault_in_a_callback_is_shown(lesson, monkeypatch):
    user = User(lesson.show.check())
    monkeypatch.setattr(lesson, "record", lambda *_, **__: 1 / 0)
    with pytest.raises(AssertionError):
        user.click("Hint")
    assert "ZeroDivisionError" in user.markup


@pytest.mark.parametrize(
    ("cases", "answer"),
    [
        ([], "Not attempted"),
        (["RR1"], "Case 1 must be a tuple"),
        ([("bx", "BOX"), (7, "7")], "Case 2: That input is outside"),
        ([("RR1", "RR1")], "not its right result"),
        ([("bx", "BOX")], "let the broken code and the attempt through"),
    ],
)
def test_guard_explains_weak_cases(lesson, cases, answer):
    assert answer in User(lesson.show.guard(cases)).text


def test_guard_counts_mutants_and_saves_tests_that_work(lesson):
    cases = [("RR12", "RR 12")]
    more = lesson.guard([*cases, ("rural rte bx highway contract", "RR BOX HC")])
    few = lesson.guard(cases)
    assert 0 < few.caught < more.caught < more.mutants
    assert lesson.judge.call(few.missed, ("RR12",)).value == "RR 12"
    assert not lesson.judge.verdict(few.missed).passed
    with_the_bug = lesson.save_tests()
    lesson.check(PROGRAMS["fixed"])
    user = User(lesson.show.guard(cases))
    assert "reject both" in user.text
    assert "test_undeliverable_mail_2.py" in user.click("Save as")
    assert with_the_bug.name == "test_undeliverable_mail.py"
    command = [sys.executable, "-m", "pytest", "-q"]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    ran = subprocess.run(command, cwd=lesson.folder, capture_output=True, env=environment)
    assert b"1 failed, 1 passed" in ran.stdout


def test_chess_inputs_are_boards(tmp_path):
    lesson = NotebookLesson(judge_of(CHESS).family, tmp_path)
    assert lesson.show.report()._repr_html_().count("♘") == 2


def test_debrief_waits_for_a_click_and_leads_on(lesson):
    for family in Workbook(lesson.folder).families():
        (lesson.folder / family.notebook).touch()
    user = User(lesson.show.debrief())
    assert user.text == ""
    shown = user.click("Show the debrief")
    assert all(part in shown for part in ("The cause", "FA-96266", "Next:", "For review:"))
