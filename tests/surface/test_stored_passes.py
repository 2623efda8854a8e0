"""A pass that the release recorded stands until a check might find more against it."""

import json

import pytest

from tests.support import cli
from tests.surface.samples import AREA, BOXES, MEDIAN, write, write_record

# As release 0.1.0 computed them.
FINGERPRINTS = {
    BOXES: "14c6c1399161546b",
    MEDIAN: "a91a45d270a871c8",
    AREA: "b4ab5342c20782a2",
}
PACKAGES = {"total-falls-short": "1a1bc0db75912270", "exam-search-crashes": "0caa003de23d9649"}


def flagged_after_passing(workbook, lesson, reason="It passes."):
    event = {
        "format": 1,
        "time": "2026-03-01T10:00:00+00:00",
        "lesson": lesson,
        "event": "verdict",
        "passed": True,
        "reason": reason,
        "source": "def solve(): ...",
        "fingerprint": (FINGERPRINTS | PACKAGES)[lesson],
    }
    write(workbook / "progress.jsonl", json.dumps(event) + "\n")
    rows = json.loads(cli("status", workbook, "--json").stdout)["lessons"]
    (row,) = (row for row in rows if row["id"] == lesson)
    assert row["solved"] == "unaided"
    return row["recheck"]


@pytest.mark.parametrize("lesson", [BOXES, MEDIAN])
def test_an_unchanged_lesson_needs_no_new_check(workbook, lesson):
    assert flagged_after_passing(workbook, lesson) is False


def test_a_pass_that_there_was_no_time_to_finish_needs_a_new_check(workbook):
    reason = "It is slow, so there was no time for the other 1,979."
    assert flagged_after_passing(workbook, BOXES, reason) is True


@pytest.mark.parametrize("lesson", PACKAGES)
def test_a_pass_that_no_tests_have_seen_needs_a_new_check(workbook, lesson):
    write(workbook / "workbook.toml", f'format = 1\nlessons = ["{lesson}"]\n')
    assert flagged_after_passing(workbook, lesson) is True


def test_a_pass_on_a_records_fixtures_alone_needs_a_new_check(workbook, tmp_path):
    assert cli("import", write_record(tmp_path), "--into", workbook).exit_code == 0
    assert flagged_after_passing(workbook, AREA) is True


@pytest.mark.parametrize(
    ("lesson", "name", "old", "new"),
    [
        (BOXES, "packing/reference.py", "return count", "return int(count)"),
        (BOXES, "packing/checks.py", "range(1, 6)", "range(2, 7)"),
        (BOXES, "packing/inputs.py", "500", "900"),
        (MEDIAN, "scores/odd_middle_score/checks.py", "9", "8"),
    ],
)
def test_a_changed_lesson_does(workbook, lesson, name, old, new):
    path = workbook / "lessons" / name
    write(path, path.read_text(encoding="utf-8").replace(old, new))
    assert flagged_after_passing(workbook, lesson) is True
