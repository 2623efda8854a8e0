"""Every later release must open format-3/, a download from a real site. Never regenerate it."""

import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from failuremap.workbook.journal import Journal
from failuremap.workbook.restore import restore
from tests.progress.learner import files_in
from tests.support import cli

DOWNLOAD = Path(__file__).with_name("format-3") / "ada.zip"
LESSONS = ("undeliverable-mail", "total-falls-short")


def test_it_is_restored_whole(tmp_path):
    restore(DOWNLOAD, DOWNLOAD.name, tmp_path)
    with zipfile.ZipFile(DOWNLOAD) as zipped:
        names = [n for n in zipped.namelist() if not n.startswith(("progress/", "failuremap-work"))]
        assert {name: zipped.read(name) for name in names}.items() < files_in(tmp_path).items()


@pytest.mark.parametrize("way", ["restored", "unpacked"])
def test_the_progress_of_both_its_kernels_is_read(tmp_path, way):
    if way == "restored":
        restore(DOWNLOAD, DOWNLOAD.name, tmp_path)
    else:
        with zipfile.ZipFile(DOWNLOAD) as zipped:
            zipped.extractall(tmp_path)
    history = Journal(tmp_path).read()
    assert history.problem == ""
    assert Counter((event.lesson, event.event, event.passed) for event in history.events) == {
        **{(lesson, "hint", False): 10 for lesson in LESSONS},
        **{(lesson, "verdict", True): 1 for lesson in LESSONS},
    }


@pytest.mark.slow
def test_it_is_graded():
    rows = cli("grade", DOWNLOAD, "--lessons", LESSONS[0], "--json").stdout.splitlines()
    first = json.loads(rows[0])
    assert (first["learner"], first["lesson"], first["status"]) == ("ada", LESSONS[0], "passed")
