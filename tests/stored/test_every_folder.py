"""What holds for every stored folder, and for what the releases did to such folders."""

import json
import shutil
from pathlib import Path

import pytest

from failuremap import open_lesson
from tests.progress.learner import files_in
from tests.support import cli

STORED = Path(__file__).parent
FOLDERS = sorted(path.name for path in STORED.iterdir() if path.is_dir() and path.name[0].isalpha())


def opened(name, tmp_path):
    folder = tmp_path / "workbook"
    if download := next((STORED / name).glob("*.zip"), None):
        folder.mkdir()
        assert cli("restore", download, folder).exit_code == 0
        return folder
    return shutil.copytree(STORED / name, folder)


def progress(folder):
    result = cli("status", folder, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return {row["id"]: row for row in json.loads(result.stdout)["lessons"] if row["state"] != "new"}


@pytest.mark.parametrize("name", FOLDERS)
def test_its_lessons_open_and_its_progress_stays(name, tmp_path):
    folder = opened(name, tmp_path)
    before, files = progress(folder), files_in(folder)
    assert before
    for lesson in before:
        open_lesson(lesson, folder)
    assert progress(folder) == before
    assert files.items() <= files_in(folder).items()


@pytest.mark.parametrize(
    ("name", "flagged"),
    [
        ("format-1", ["record-libraries-cb00c8f43227"]),
        ("format-2", ["short-bill"]),
        ("format-4", []),
        ("format-5", []),
    ],
)
def test_only_a_pass_on_a_record_or_a_package_needs_a_new_check(name, flagged, tmp_path):
    solved = [row for row in progress(opened(name, tmp_path)).values() if row["solved"]]
    assert solved and [row["id"] for row in solved if row["recheck"]] == flagged


def test_a_reset_that_left_only_a_backup_outlives_that_backup(tmp_path):
    folder = opened("format-1", tmp_path)
    hints = open_lesson("one-shelf-short", folder).family.hints
    (folder / "backups").mkdir()
    (folder / "backups" / "one-shelf-short-20261229-000000-1.ipynb").touch()
    open_lesson("one-shelf-short", folder)
    shutil.rmtree(folder / "backups")
    assert open_lesson("one-shelf-short", folder).hint() == hints[0]
    assert progress(folder)["one-shelf-short"]["solved"] == "with hints"


def test_a_stored_reset_hides_only_the_answers_before_it(tmp_path):
    lesson = open_lesson("alpha", opened("format-4", tmp_path))
    assert lesson.hint() == lesson.family.hints[1]
