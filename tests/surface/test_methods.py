"""The methods of a lesson, and what can be read on their answers."""

import json
import runpy
from collections.abc import Mapping
from pathlib import Path

import pytest

import failuremap
from failuremap.picture import Cell, Grid
from tests.surface.samples import (
    ATTEMPT,
    BOXES,
    BROKEN,
    FIXED,
    MEDIAN,
    RAISES,
    RIGHT,
    assert_attributes,
)


@pytest.fixture
def lesson(workbook):
    return failuremap.open_lesson(name=BOXES, folder=workbook)


def assert_feedback(feedback, status, right):
    assert feedback.status == status
    assert feedback.right is right
    assert_attributes(feedback, headline=str, detail=str, notes=tuple)
    assert feedback.headline


def test_the_package_names_its_entry_points():
    assert {"open_lesson", "course_map"} <= set(failuremap.__all__)
    assert isinstance(failuremap.__version__, str)


def test_a_course_lesson_opens_in_a_folder_given_as_text(tmp_path):
    lesson = failuremap.open_lesson("undeliverable-mail", str(tmp_path))
    assert lesson.example.passed is False
    assert lesson.check(lesson.reveal() + "\nextra = 1\n").passed
    assert (tmp_path / "progress.jsonl").exists()


def test_an_unknown_lesson_is_named(tmp_path):
    with pytest.raises(Exception, match="no-such-lesson"):
        failuremap.open_lesson("no-such-lesson", tmp_path)


def test_example_and_question(lesson):
    result = lesson.example
    assert result.passed is False
    check, outcome = result.check, result.outcome
    assert (check.label, check.args, check.expected) == ("one over", (11, 10), 2)
    assert check.call == "solve(11, 10)"
    assert (outcome.value, outcome.fault, outcome.printed) == (1, None, "")
    assert outcome.changed_input is False
    check = lesson.question
    assert (check.label, check.args, check.expected) == ("full boxes", (10, 10), 1)
    assert check.call == "solve(10, 10)"


def test_predict(lesson):
    assert_feedback(lesson.predict(1), "right", True)
    assert_feedback(lesson.predict(value=2), "wrong", False)
    assert_feedback(lesson.predict(raises="KeyError"), "wrong", False)


def test_break_it(lesson):
    feedback = lesson.break_it(25, 10, expected=3)
    assert_feedback(feedback, "exposed", True)
    evidence = feedback.evidence
    items, size = evidence.check.args
    assert (evidence.passed, feedback.evidence_of) == (False, "broken")
    assert (evidence.outcome.value, evidence.check.expected) == (items // size, items // size + 1)
    assert_feedback(lesson.break_it(20, 10, expected=2), "not exposed", False)
    assert_feedback(lesson.break_it(25, 10, expected=9), "wrong expectation", False)
    assert_feedback(lesson.break_it(25, 0, expected=3), "outside contract", False)


def test_trace(lesson):
    trace = lesson.trace()
    assert (trace.source, trace.cut, trace.outcome.value) == (BROKEN, "", 1)
    assert isinstance(trace.steps, tuple)
    top = trace.steps[0].depth
    assert [(s.line, s.function, s.depth - top, s.returned) for s in trace.steps] == [
        (6, "solve", 0, None),
        (2, "boxes", 1, None),
        (2, "boxes", 1, "1"),
        (7, "solve", 0, None),
        (7, "solve", 0, "1"),
    ]
    assert_attributes(trace.steps[-1], depth=int, variables=Mapping)
    assert dict(trace.steps[-1].variables) == {"items": "11", "size": "10", "count": "1"}


def test_trace_takes_an_input_and_a_version(lesson):
    lesson.check(RIGHT)
    versions = {"broken": BROKEN, "attempt": ATTEMPT, "fixed": FIXED, "yours": RIGHT}
    traces = {version: lesson.trace(25, 10, version=version) for version in versions}
    assert {version: trace.source for version, trace in traces.items()} == versions
    assert [trace.outcome.value for trace in traces.values()] == [2, 3, 3, 3]


def test_pick_line(lesson):
    assert_feedback(lesson.pick_line(2), "right", True)
    assert_feedback(lesson.pick_line(number=7), "wrong", False)


def test_review(lesson):
    feedback = lesson.review(20, 10, approve=False)
    assert_feedback(feedback, "proved", True)
    assert (feedback.evidence.outcome.value, feedback.evidence_of) == (3, "attempt")
    assert "one over" in feedback.changes.fixed
    assert "full boxes" in feedback.changes.newly_broken
    assert_feedback(lesson.review(25, 10, approve=False), "not proved", False)
    assert_feedback(lesson.review(25, 10, approve=True), "wrongly approved", False)


def test_check_passes_a_right_repair(lesson):
    verdict = lesson.check(source=RIGHT)
    assert verdict.passed is True
    assert (verdict.status, verdict.counterexample, verdict.resembles) == ("passed", None, None)
    assert_attributes(verdict, reason=str, notes=tuple, printed=str, traceback=str)
    assert verdict.reason


def test_check_explains_a_wrong_repair(lesson):
    verdict = lesson.check(ATTEMPT)
    assert verdict.passed is False
    assert (verdict.status, verdict.resembles) == ("failed", "attempt")
    assert_attributes(verdict, reason=str, notes=tuple)
    failure = verdict.counterexample
    items, size = failure.check.args
    assert failure.passed is False
    assert (failure.check.expected, failure.outcome.value) == (items // size, items // size + 1)
    assert_attributes(failure.check, label=str, call=str)
    assert_attributes(verdict.changes, fixed=tuple, still_failing=tuple, newly_broken=tuple)
    assert "one over" in verdict.changes.fixed
    assert "full boxes" in verdict.changes.newly_broken


def test_check_knows_the_broken_code(lesson):
    untouched = lesson.check(BROKEN + "# A comment is no attempt.\n")
    assert (untouched.status, untouched.passed) == ("not attempted", False)
    verdict = lesson.check("def solve(items, size):\n    return items // size\n")
    assert (verdict.status, verdict.resembles) == ("failed", "broken")
    assert "one over" in verdict.changes.still_failing


def test_check_keeps_prints_and_the_traceback(lesson):
    verdict = lesson.check(RAISES)
    assert_attributes(verdict, printed=str, traceback=str)
    assert "looking" in verdict.printed
    assert "KeyError" in verdict.traceback
    fault = verdict.counterexample.outcome.fault
    assert (fault.kind, fault.error) == ("error", "KeyError")
    assert_attributes(fault, message=str, traceback=str)


def test_a_contract_can_forbid_changing_the_input(workbook):
    lesson = failuremap.open_lesson(MEDIAN, workbook)
    in_place = "def solve(scores):\n    scores.sort()\n    return scores[len(scores) // 2]\n"
    assert lesson.check(in_place).counterexample.outcome.changed_input is True
    assert lesson.check(in_place.replace("scores.sort()", "scores = sorted(scores)")).passed


def test_hint_reveal_and_debrief_give_text(lesson):
    hints = [lesson.hint() for _ in range(4)]
    assert hints == ["First hint.", "Second hint.", "Third hint.", "Third hint."]
    assert lesson.reveal() == FIXED
    debrief = lesson.debrief()
    assert isinstance(debrief, str)
    assert "The cause in words." in debrief
    assert "The repair in words." in debrief


def test_guard_and_save_tests(lesson, workbook):
    lesson.check(RIGHT)
    assert_feedback(lesson.guard([]).feedback, "not attempted", None)
    assert_feedback(lesson.guard([(11, 10, 2)]).feedback, "too weak", False)
    guard = lesson.guard(cases=[(11, 10, 2), (10, 10, 1)])
    assert_feedback(guard.feedback, "guarded", True)
    assert_attributes(guard, caught=int, mutants=int, missed=str, pytest_source=str)
    assert 0 < guard.caught <= guard.mutants
    path = lesson.save_tests()
    assert isinstance(path, Path)
    assert path.is_relative_to(workbook.resolve())
    assert path.match("test_*.py")
    assert runpy.run_path(str(path))["solve"](11, 10) == 2


def test_compare(lesson):
    lesson.check(RIGHT)
    comparison = lesson.compare()
    sources = {"broken": BROKEN, "attempt": ATTEMPT, "fixed": FIXED, "yours": RIGHT}
    assert comparison.sources == sources
    assert_attributes(comparison, sources=dict, results=dict, judged=bool, note=str)
    assert {name: [r.passed for r in results] for name, results in comparison.results.items()} == {
        "broken": [True, False],
        "attempt": [False, True],
        "fixed": [True, True],
        "yours": [True, True],
    }
    results = lesson.compare(variant=3).results["fixed"]
    assert isinstance(results, tuple)
    assert [result.check.args for result in results] == [(30, 10), (31, 10)]


def test_compare_on(lesson):
    comparison = lesson.compare_on(25, 10)
    (broken,), (fixed,) = comparison.results["broken"], comparison.results["fixed"]
    assert (broken.outcome.value, broken.check.expected, broken.passed) == (2, 3, False)
    assert (fixed.passed, comparison.judged) == (True, True)
    outside = lesson.compare_on(-5, 10)
    assert outside.judged is False
    assert outside.note


def test_diverge(lesson):
    divergence = lesson.diverge(25, 10)
    assert (divergence.broken.source, divergence.fixed.source) == (BROKEN, FIXED)
    assert divergence.broken.steps[divergence.step].returned == "2"
    assert divergence.fixed.steps[divergence.step].returned == "3"
    assert lesson.diverge().broken.outcome.value == 1
    assert lesson.diverge(20, 10).step is None


def test_actions_are_recorded_with_the_documented_keys(lesson, workbook):
    lesson.predict(1)
    lesson.break_it(11, 10, expected=2)
    lesson.pick_line(2)
    lesson.review(10, 10, approve=False)
    lesson.hint()
    lesson.check(RIGHT)
    lesson.guard([(11, 10, 2)])
    lesson.reveal()
    lesson.debrief()
    lines = (workbook / "progress.jsonl").read_text(encoding="utf-8").splitlines()
    events = {event["event"]: event for event in map(json.loads, lines)}
    keys = dict.fromkeys(("predict", "break", "trace", "guard"), {"passed", "answer"}) | {
        "review": {"passed", "answer", "approve"},
        "hint": {"number"},
        "verdict": {"passed", "reason", "source", "fingerprint"},
        "reveal": set(),
        "debrief": set(),
    }
    for name, further in keys.items():
        assert {"format", "time", "lesson", *further} <= events[name].keys()
    assert (events["verdict"]["lesson"], events["verdict"]["source"]) == (BOXES, RIGHT)


def test_picture():
    cell = Cell(text="7", tone="amber", marked=True, span=2)
    assert cell == Cell("7", "amber", True, 2)
    assert (cell.text, cell.tone, cell.marked, cell.span) == ("7", "amber", True, 2)
    assert Cell() == Cell("", "plain", False, 1)
    grid = Grid(rows=[[cell]], caption="Amber is odd.")
    assert grid == Grid([[cell]], "Amber is odd.")
    assert (grid.rows[0][0], grid.caption, Grid([]).caption) == (cell, "Amber is odd.", "")
