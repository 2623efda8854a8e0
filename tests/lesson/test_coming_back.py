"""What counts as new work, and what counts as seeing the fix."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from failuremap.lesson.lesson import Lesson
from failuremap.steps.repair import RepairStep
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from tests.progress.learner import RIGHT, WRONG, lesson_in, status, tiny_course
from tests.support import RURAL, cli, judge_of

ANOTHER_WAY = "def solve(books):\n    return (books + 9) // 10"


@pytest.fixture
def folder(tmp_path):
    return tiny_course(tmp_path)


@pytest.fixture
def due(folder):
    """Alpha was solved, with a hint, two days ago."""
    lesson = lesson_in(folder)
    lesson.hint()
    lesson.check(RIGHT)
    path, then = Journal(folder).path, (datetime.now(UTC) - timedelta(days=2)).isoformat()
    lines = path.read_text(encoding="utf-8").splitlines()
    older = (json.dumps(json.loads(line) | {"time": then}) + "\n" for line in lines)
    path.write_text("".join(older), encoding="utf-8")
    assert state(folder) == "due"
    return folder


def state(folder):
    return status(folder)[1]["alpha"]["state"]


def run_cells(folder, *cells):
    lesson = Lesson(Workbook(folder).find("alpha"), folder)
    for cell_id, source in cells:
        lesson.workspace.saw(source or lesson.family.starter.text, {"cellId": cell_id})
        lesson.check()


def reset(folder):
    (folder / "alpha.ipynb").write_text("{}", encoding="utf-8")
    assert cli("reset", "alpha", folder).exit_code == 0


@pytest.mark.parametrize(
    ("cells", "after"),
    [
        ([("repair", RIGHT)], "due"),
        ([("repair", f"# Again.\n{RIGHT}\n\nsolve(3)")], "due"),
        ([("repair", WRONG), ("repair", RIGHT)], "due"),
        ([("repair", None), ("copy", RIGHT)], "due"),
        ([("repair", None), ("repair", RIGHT)], "solved"),
        ([("repair", ANOTHER_WAY)], "solved"),
    ],
    ids=["same", "commented", "undo", "second cell", "from the broken code", "another way"],
)
def test_a_review_takes_new_work(due, cells, after):
    run_cells(due, *cells)
    assert state(due) == after
    assert not status(due)[1]["alpha"]["latest_check_failed"]


def test_after_a_reset_the_lesson_is_blank_and_the_same_repair_is_new_work(due):
    assert lesson_in(due).step(RepairStep).hints_shown == 1
    reset(due)
    shutil.rmtree(due / "backups", ignore_errors=True)
    lesson = lesson_in(due)
    assert (lesson.step(RepairStep).hints_shown, lesson.history.knows_the_fix) == (0, False)
    lesson.check(RIGHT)
    assert state(due) == "solved"
    assert status(due)[1]["alpha"]["solved"] == "with hints"


def test_copying_an_earlier_draft_is_no_review(due):
    reset(due)
    lesson = lesson_in(due)
    lesson.take_draft()
    lesson.check(RIGHT)
    assert state(due) == "due"


def test_hints_go_on_where_they_stopped(folder):
    lesson_in(folder).hint()
    lesson = lesson_in(folder)
    assert lesson.hint() == lesson.family.hints[1]


@pytest.mark.parametrize(
    ("look", "aid"),
    [
        (lambda lesson: repr((lesson.compare(), lesson.guard([("RR12", "RR 12")]))), "unaided"),
        (lambda lesson: lesson.compare().sources["fixed"], "after seeing the fix"),
        (lambda lesson: lesson.compare_on("RR1").sources["fixed"], "after seeing the fix"),
        (lambda lesson: lesson.compare_on("RR²").sources["fixed"], "after seeing the fix"),
        (lambda lesson: lesson.guard([("RR12", "RR 12")]).missed, "after seeing the fix"),
    ],
)
def test_the_fixed_code_counts_however_it_is_handed_out(tmp_path, look, aid):
    lesson = Lesson(judge_of(RURAL).family, tmp_path)
    assert ("word[2:]]" in look(lesson)) == (aid != "unaided")
    assert lesson.check(lesson.family.programs["fixed"]).passed
    assert status(tmp_path)[1][RURAL]["solved"] == aid


def test_the_reported_input_wins_nothing(tmp_path):
    lesson = Lesson(judge_of(RURAL).family, tmp_path)
    check = lesson.example.check
    answers = (
        lesson.break_it(*check.args, expected=check.expected),
        lesson.review(*check.args, approve=False),
    )
    assert [(answer.right, "from the report" in answer.headline) for answer in answers] == [
        (None, True)
    ] * 2
    assert [event.passed for event in Journal(tmp_path).read().events] == [False, False]
