"""A learner's actions on a project's saved files."""

import subprocess
import sys

import pytest

from failuremap.core.errors import InputError
from failuremap.views import comparison, verdicts
from failuremap.views.notebook import NotebookLesson
from failuremap.workbook.journal import Journal
from tests.progress.learner import lesson_in, replace_in, status
from tests.projects.shop import ATTEMPT, BROKEN, FIXED, LESSON, PRICES
from tests.views.user import User


@pytest.fixture
def lesson(folder):
    return lesson_in(folder, LESSON)


@pytest.fixture
def files(folder):
    return folder / LESSON


def test_the_saved_files_are_judged_and_kept_in_the_journal(lesson, files, folder):
    (files / "notes.txt").write_text("mine", encoding="utf-8")
    replace_in(files / PRICES, "def price", "# Is it here?\ndef price")
    assert lesson.check().status == "not attempted"
    replace_in(files / PRICES, BROKEN, ATTEMPT)
    verdict = lesson.check()
    assert (verdict.resembles, verdict.counterexample.check.call) == ("attempt", "run([0])")
    assert (verdict.logged, verdict.printed) == ("DEBUG shop.till: sold 0 eggs\n", "")
    replace_in(files / PRICES, ATTEMPT, "(count + 5) // 6")
    verdict = lesson.check()
    assert (verdict.passed, verdict.notes) == (True, ())
    assert PRICES in verdicts.verdict(verdict) and "Is it here?" in verdicts.verdict(verdict)
    saved = Journal(folder).read().events[-1].files
    assert saved == {PRICES: (files / PRICES).read_text(encoding="utf-8")}
    assert status(folder)[1][LESSON]["state"] == "solved"


def test_a_module_that_the_code_does_without_is_not_missed(lesson, files):
    replace_in(files / PRICES, BROKEN, FIXED)
    prices = (files / PRICES).read_text(encoding="utf-8")
    (files / PRICES).unlink()
    replace_in(files / "shop/till.py", "from . import prices\n", prices)
    replace_in(files / "shop/till.py", "prices.price(", "price(")
    assert lesson.check().passed


def test_hints_and_debrief_warn_of_files_from_another_edition(lesson, files):
    show = NotebookLesson(lesson.family, lesson.folder).show
    assert "earlier edition" not in User(show.hints()).click("Hint 1")
    replace_in(files / ".failuremap.json", PRICES, "shop/costs.py")
    assert "earlier edition" in User(show.hints()).text
    debrief = User(show.debrief())
    assert "earlier edition" in debrief.click(debrief.labels[0])


def test_each_case_gets_fresh_module_state_in_the_report_the_trace_and_the_kernel(lesson):
    example = lesson.example
    assert example.outcome.value == [2, 4]
    assert lesson.trace().outcome.value == lesson.run() == lesson.run([7, 6]) == [2, 4]
    assert {step.file for step in lesson.trace().steps} == {"shop/till.py", PRICES}


def test_a_traceback_keeps_its_files_and_its_chain(lesson, files):
    replace_in(files / PRICES, BROKEN, "count // 0")
    traceback = lesson.check().traceback
    parts = [
        f'{PRICES}", line 7, in price',
        "ZeroDivisionError",
        "direct cause",
        'till.py", line 14',
    ]
    assert sorted(parts, key=traceback.index) == parts
    assert traceback.endswith("ValueError: no price")


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda f: (f / PRICES).unlink(), f"lacks the file {PRICES}, which line 3 of shop/till.py"),
        (lambda f: (f / PRICES).rename(f / "shop/costs.py"), "renamed it to shop/costs.py"),
        (lambda f: replace_in(f / PRICES, "count):", "count)"), f"in {PRICES} on line 6"),
        (lambda f: (f / PRICES).write_bytes(b"x = '\xff'"), "prices.py: is not UTF-8"),
    ],
)
def test_a_damaged_file_is_named(lesson, files, change, told):
    change(files)
    verdict = lesson.check()
    assert verdict.status == "failed"
    assert told in verdict.reason


def test_a_new_file_is_named_and_fails_the_repair_only_if_it_is_used(lesson, files):
    replace_in(files / PRICES, BROKEN, FIXED)
    (files / "shop/extra.py").write_text("x = 1\ndef (", encoding="utf-8")
    verdict = lesson.check()
    assert verdict.passed
    assert "in shop/extra.py on line 2" in " ".join(verdict.notes)
    replace_in(files / PRICES, "from pathlib", "from . import extra\nfrom pathlib")
    assert "in shop/extra.py on line 2" in lesson.check().reason
    (files / "shop/extra.py").write_text("x = 1", encoding="utf-8")
    verdict = lesson.check()
    assert verdict.passed and "shop/extra.py is a new file" in verdict.notes[0]


def test_a_folder_that_is_gone_is_named(lesson, files):
    files.rename(files.with_name("elsewhere"))
    with pytest.raises(InputError, match="is gone"):
        lesson.check()


def test_side_by_side_shows_only_the_files_that_differ(lesson, files):
    replace_in(files / PRICES, BROKEN, FIXED)
    found = lesson.compare()
    passed = {name: [r.passed for r in results] for name, results in found.results.items()}
    assert passed == {
        "broken": [True, False],
        "attempt": [False, False],
        "fixed": [True, True],
        "yours": [True, True],
    }
    shown = comparison.programs(found.versions, "folded")
    assert PRICES in shown and "till.py" not in shown


def test_the_faulty_line_has_a_file(lesson):
    assert lesson.pick_line(7, PRICES).right
    assert lesson.pick_line(12, "shop/till.py").detail.startswith("Close")
    with pytest.raises(InputError, match="file"):
        lesson.pick_line(7)


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("def check():\n    pass", "not attempted"),
        ("def test_it():\n    assert price(7) == 5", "wrong expectation"),
        ("def test_it(:", "wrong expectation"),
        ("def test_it():\n    assert price(7) == 4", "too weak"),
        ("def test_it():\n    assert (price(6), price(7)) == (2, 4)", "guarded"),
    ],
)
def test_guard_runs_pytest_on_each_version(lesson, files, body, answer):
    assert lesson.guard().feedback.status == "not attempted"
    text = f"from shop.prices import price\n{body}\n"
    (files / "tests/test_regression.py").write_text(text, encoding="utf-8")
    assert lesson.guard().feedback.status == answer


def test_pytest_works_in_the_folder_whatever_project_it_stands_in(files, tmp_path):
    (tmp_path / "pyproject.toml").write_text(
        '[tool.pytest.ini_options]\naddopts = "--unknown"', encoding="utf-8"
    )
    ran = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=files, capture_output=True)
    assert b"1 passed" in ran.stdout


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("import shop\n\ndef test_it()\n    pass\n", "SyntaxError: expected ':'"),
        ("import shop\n\nfrom shop import Tilt\n", "cannot import name 'Tilt'"),
        ("import shop\n\nimport shopp\n", "No module named 'shopp'"),
    ],
)
def test_guard_shows_why_and_where_a_test_file_does_not_load(lesson, files, text, error):
    (files / "tests/test_regression.py").write_text(text, encoding="utf-8")
    detail = lesson.guard().feedback.detail
    assert error in detail and "Line 3 of tests/test_regression.py" in detail
    assert "contract" not in detail


@pytest.mark.parametrize("cases", [None, [([6, 7], [2, 6])]], ids=["tests", "cases"])
def test_guard_is_not_green_while_the_learners_own_code_fails_it(lesson, files, cases):
    text = "from shop.prices import price\ndef test_it(): assert (price(6), price(7)) == (2, 4)\n"
    (files / "tests/test_regression.py").write_text(text, encoding="utf-8")
    replace_in(files / PRICES, BROKEN, ATTEMPT)
    feedback = lesson.guard(cases).feedback
    assert (feedback.status, feedback.right) == ("guarded", None)
    assert ("run([6, 7])" if cases else "test_it") in feedback.detail
    replace_in(files / PRICES, ATTEMPT, FIXED)
    assert lesson.guard(cases).feedback.right


def test_an_authors_own_tests_are_part_of_the_verdict(lesson, files):
    replace_in(files / PRICES, BROKEN, FIXED)
    replace_in(files / "shop/till.py", "(self, count)", "(self, count, /)")
    failed = lesson.check().counterexample.check.test
    assert failed == "tests/test_shop.py::test_a_box_costs_something"
