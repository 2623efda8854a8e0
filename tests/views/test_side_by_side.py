import re
from dataclasses import replace

import pytest

from failuremap.model import Program
from failuremap.views.merged_code import merged_code
from failuremap.views.notebook import NotebookLesson
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from tests.progress.learner import status
from tests.support import CHESS, RURAL, judge_of
from tests.views.user import User

PROGRAMS = judge_of(RURAL).family.programs
THE_FIX = 'result.extend(["RR", word[2:]])'
PROJECT = "cox-pays-double"
TRACE = "steps, returned"


@pytest.fixture
def lesson(tmp_path):
    return NotebookLesson(judge_of(RURAL).family, tmp_path)


def events(lesson):
    return [event.event for event in Journal(lesson.folder).read().events]


def test_every_control(lesson):
    user = User(lesson.show.compare())
    assert "✗ Broken 6/7✗ Attempt 6/7✓ Fixed 7/7" in user.text
    assert "Yours" not in user.text + "".join(user.labels)
    assert "RR43" in user.set("Checks", "Variant 3")
    user.set("Or an input", "<s>rr9 rr88")
    assert "'<S>RR9 RR 88'" in user.click("Run all")
    assert "<s>" not in user.markup.lower()
    user.set("Or an input", "solve('RR²')")
    assert "outside the contract" in user.click("Run all")
    assert "RR43" in user.set("Checks", "Variant 3")
    lesson.check(PROGRAMS["attempt"])
    assert "Yours 6/7" in user.text
    for name in ("Broken", "Attempt", "Yours", "Fixed"):
        assert name in user.text
        assert name not in user.set(name, False)
    assert "Choose a version" in user.text
    assert "reveal" not in events(lesson)
    assert THE_FIX in user.click("Show the fixed code")
    assert events(lesson)[-1] == "reveal"
    assert "more lines" in user.set("Broken", True)
    assert "more lines" not in user.set("Every line", True)
    assert "['RR', '43']" in user.click("Go to the first difference")
    user.set("on the check", "spelled")
    assert "First difference" not in user.click("Go to the first difference")
    user.set("Step through", "Yours")
    user.set("beside", "Yours")
    assert "two different versions" in user.click("Go to the first difference")
    assert user.used_everything()


@pytest.mark.parametrize(
    "change",
    [
        lambda user, lesson: user.set("Checks", "Variant 2"),
        lambda user, lesson: user.set("on the check", "spelled"),
        lambda user, lesson: user.set("beside", "Attempt"),
        lambda user, lesson: user.click("Run all"),
        lambda user, lesson: (user.set("Or an input", "'unclosed"), user.click("Run all")),
        lambda user, lesson: lesson.check(PROGRAMS["attempt"]),
    ],
)
def test_no_trace_outlives_its_check(lesson, change):
    user = User(lesson.show.compare())
    assert TRACE in user.click("Go to the first difference")
    change(user, lesson)
    assert TRACE not in user.text


def test_yours_is_stepped_through_as_written_and_shows_no_fix(lesson):
    lesson.check("def solve(line):\n    return 'mine'")
    user = User(lesson.show.compare())
    assert "shows the fix" in user.control("Go to the first difference")["label"]
    user.set("beside", "Yours")
    assert "shows the fix" not in user.control("Go to the first difference")["label"]
    assert re.search(r"Yours: \d steps, returned 'mine'", user.click("Go to the first difference"))
    assert "reveal" not in events(lesson)
    lesson.check(PROGRAMS["broken"])
    assert "Yours" not in user.control("beside")["options"]


def test_a_full_score_does_not_hide_a_failed_check(lesson):
    user = User(lesson.show.compare())
    proof = lesson.check(PROGRAMS["fixed"].replace("word[2:]]", "word[-2:]]")).counterexample
    assert "Yours 7/7" in user.text
    assert f"failed on this:{proof.check.call}" in user.text
    lesson.check(PROGRAMS["fixed"])
    assert "failed on" not in user.text


@pytest.mark.parametrize("name", [RURAL, PROJECT])
def test_a_hidden_fix_leaves_no_mark_on_the_screen(tmp_path, name):
    family = judge_of(name).family
    fixed = family.versions["fixed"]
    moved = Program({file: f"# moved\n{text}" for file, text in fixed.code.items()}, fixed.module)
    other = replace(family, versions={**family.versions, "fixed": fixed.with_files(moved.files)})
    one, two = (User(NotebookLesson(f, tmp_path).show.compare()) for f in (family, other))
    assert one.markup == two.markup
    assert "# moved" in two.click("Show the fixed code")


@pytest.mark.parametrize("name", [RURAL, pytest.param(PROJECT, marks=pytest.mark.slow)])
def test_the_code_is_folded_until_the_learner_has_looked_for_the_fault(tmp_path, name):
    lesson, fold = NotebookLesson(judge_of(name).family, tmp_path), "points at the fault"
    panel = lesson.show.compare()
    assert "Attempt" not in panel._repr_mimebundle_()["text/html"].partition("<details")[0]
    assert fold in User(panel).text
    file, line = lesson.family.faulty[0]
    lesson.pick_line(line, file)
    assert fold not in User(lesson.show.compare()).text


def test_a_project_shows_the_files_that_differ_or_any_other(tmp_path):
    family = judge_of(PROJECT).family
    broken, fixed = family.starter, family.versions["fixed"]
    (file,) = fixed.files_unlike(broken)
    (fixed,) = set(fixed.files[file].splitlines()) - set(broken.files[file].splitlines())
    user = User(NotebookLesson(family, tmp_path).show.compare())
    assert re.findall(r"ledger/\w+\.py", user.text) == ["ledger/books.py"]
    shown = user.click("Show the fixed code")
    assert file in shown
    assert fixed.strip() in shown
    assert re.findall(r"ledger/\w+\.py", user.set("File", "ledger/closing")) == [
        "ledger/closing.py"
    ]
    user.set("Or Python", "import ledger\nprint(ledger.Books().balance('bank'))")
    assert "0.00 EUR" in user.click("Run all")


@pytest.mark.parametrize("name", [CHESS, pytest.param(PROJECT, marks=pytest.mark.slow)])
def test_a_presenter_sees_the_fix_at_once_and_that_counts(tmp_path, name):
    Workbook(tmp_path).write_settings(lessons=[name], presenter=True)
    lesson = NotebookLesson(judge_of(name).family, tmp_path)
    user, fixed = User(lesson.show.compare()), lesson.family.versions["fixed"]
    assert "more lines" in user.text and "Show the fixed code" not in user.labels
    for file in fixed.files_unlike(lesson.family.starter):
        if lesson.family.files:
            (tmp_path / name / file).write_text(fixed.files[file], encoding="utf-8")
    assert status(tmp_path)[1][name]["state"] == "new"
    lesson.show.compare()
    lesson.check(*[fixed.text][: fixed.is_cell])
    assert events(lesson) == ["reveal", "verdict"]
    assert status(tmp_path)[1][name]["solved"] == "after seeing the fix"


def test_shared_lines_stand_once_and_each_versions_own_under_its_name():
    sources = {"A": "a\nb\nc\n", "B": "a\nc\n", "C": "a\nx\ny\nc\n", "D": "a\nb\nc\n"}
    words = re.findall(r"[A-Za-z]+", re.sub(r"<[^>]+>", " ", merged_code(sources, "open")))
    assert " ".join(words) == "a A D b B nothing here C x y c"


def test_a_saved_view_says_nothing_of_the_repair(lesson):
    lesson.check(PROGRAMS["fixed"])
    saved = lesson.show.compare()._repr_mimebundle_()
    assert "yours" not in (saved["text/html"] + saved["text/plain"]).lower()
