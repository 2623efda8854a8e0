"""Every release must open format-1/, a folder that the first one made. Never regenerate it."""

import shutil
from datetime import timedelta

import pytest

from failuremap.workbook.folder import START_PAGE, Workbook
from failuremap.workbook.journal import Journal
from tests.progress.learner import STORED, cell, files_in, lesson_in, run_all, standings_in
from tests.support import cli

OWN, IMPORTED, OF_THE_COURSE = (
    "one-shelf-short",
    "record-libraries-cb00c8f43227",
    "undeliverable-mail",
)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "workbook")


def test_its_progress_and_settings_mean_what_they_meant(folder):
    history = Journal(folder).read()
    assert (len(history.events), history.problem) == (14, "")
    assert not Workbook(folder).settings().presenter
    then = history.events[-1].time
    of_the_course, own, imported = standings_in(folder, then)
    assert OF_THE_COURSE in (of_the_course.family.id, *of_the_course.family.former_ids)
    assert (of_the_course.state, of_the_course.hints) == ("begun", 1)
    assert (own.family.id, own.summary, own.hints) == (OWN, "solved with hints", 2)
    assert (imported.family.id, imported.aid) == (IMPORTED, "after seeing the fix")
    assert standings_in(folder, then + timedelta(days=1))[1].state == "due"


def test_its_repairs_get_the_verdicts_that_they_got(folder):
    verdicts = [event for event in Journal(folder).read().events if event.event == "verdict"]
    now = [lesson_in(folder, event.lesson).check(event.source).passed for event in verdicts]
    assert now == [event.passed for event in verdicts] == [False, True, True]


def test_an_update_knows_its_notebooks_and_keeps_its_work(folder):
    before = files_in(folder)
    del before[START_PAGE]  # Unedited, so it may be refreshed.
    result = cli("init", folder)
    assert result.exit_code == 0
    assert "Left" not in result.stdout and f"Kept your edited {START_PAGE}" not in result.stdout
    after = files_in(folder)
    assert {name: after[name] for name in before} == before
    assert f"{IMPORTED}.ipynb" in after


def test_its_edited_notebook_runs_and_passes(folder):
    notebook = run_all(folder / f"{OWN}.ipynb")
    assert "č”🙂" in cell(notebook, "repair").source
    added = Journal(folder).read().events[14:]
    assert [(event.event, event.passed) for event in added] == [("verdict", True), ("guard", True)]
