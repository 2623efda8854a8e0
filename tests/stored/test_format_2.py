"""Every later release must open format-2/, which holds a project. Never regenerate it."""

import shutil
from pathlib import Path

import pytest

from failuremap.workbook.journal import Journal
from tests.progress.learner import cell, files_in, lesson_in, run_all, status
from tests.support import cli

PROJECT, OF_THE_COURSE = "short-bill", "we-had-no-pie"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "workbook")


def test_its_progress_means_what_it_meant(folder):
    history = Journal(folder).read()
    assert history.problem == ""
    assert [event.event for event in history.events] == [
        "hint", "verdict", "verdict", "guard", "probe",
    ]  # fmt: skip
    assert "č”🙂" in history.events[2].files["shop/prices.py"]
    lessons = status(folder)[1]
    assert (lessons[PROJECT]["solved"], lessons[PROJECT]["recheck"]) == ("with hints", True)
    assert lessons[OF_THE_COURSE]["state"] == "begun"


def test_an_update_keeps_its_files_and_they_get_the_verdicts_that_they_got(folder):
    before = files_in(folder / PROJECT)
    result = cli("init", folder)
    assert result.exit_code == 0 and "Left" not in result.stdout
    assert files_in(folder / PROJECT) == before
    assert lesson_in(folder, PROJECT).guard().feedback.status == "guarded"


def test_its_notebook_runs_and_passes(folder):
    verdict = cell(run_all(folder / f"{PROJECT}.ipynb"), "show-repair").outputs[0]
    assert verdict.data["text/plain"].startswith("passed")
