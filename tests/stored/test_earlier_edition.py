"""earlier-edition/ was written by release 46d6dce, before each project lesson got a new fault.

Never regenerate it.
"""

import shutil
from pathlib import Path

import pytest

from failuremap.steps.repair import RepairStep
from failuremap.views.notebook import NotebookLesson
from failuremap.workbook.journal import Journal
from tests.progress.learner import status
from tests.support import RURAL, judge_of
from tests.views.user import User

HOURS = "open-until-five"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("earlier-edition"), tmp_path / "workbook")


def opened(folder, name):
    return NotebookLesson(judge_of(name).family, folder)


def test_all_of_it_is_read_and_still_counts_on_the_map(folder):
    history = Journal(folder).read()
    assert (history.problem, len(history.events)) == ("", 20)
    assert status(folder)[1][HOURS]["state"] == "begun"


def test_answers_to_a_lesson_that_has_not_changed_come_back(folder):
    lesson = opened(folder, RURAL)
    assert "an old guess" in User(lesson.show.predict()).control("It returns")["value"]
    assert "not on line 1" in User(lesson.show.trace()).text
    assert lesson.step(RepairStep).hints_shown == 1


def test_old_predictions_do_not_stand_beside_new_probes_and_new_ones_do(folder):
    lesson = opened(folder, HOURS)
    text = User(lesson.show.hypothesis()).text
    assert "an old guess" not in text and "Ruled out" not in text
    assert lesson.rule_out("A").detail == "Run a probe first."
    lesson.probe(1, "a new guess")
    text = User(opened(folder, HOURS).show.hypothesis()).text
    assert "a new guess" in text and "an old guess" not in text


def test_help_with_the_old_fault_does_not_give_the_new_one_away(folder):
    lesson = opened(folder, HOURS)
    assert lesson.step(RepairStep).hints_shown == 0 and not lesson.history.knows_the_fix
    assert "The cause" not in User(lesson.show.debrief()).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("total-falls-short", "trace"),
        ("total-falls-short", "review"),
        ("newsletter-takes-all-night", "profile"),
        ("newsletter-takes-all-night", "patches"),
        ("eighteen-short", "reduce"),
    ],
)
def test_a_wrong_answer_that_would_be_wrong_today_too_is_not_shown_either(folder, name, step):
    lesson = opened(folder, name)
    assert [event.passed for event in lesson.history.events if event.event == step] == [False]
    assert "✗" not in User(getattr(lesson.show, step)()).text
