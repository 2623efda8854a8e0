"""A pass that the release recorded stands for as long as the lesson's files do."""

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


def flagged_after_passing(workbook, lesson):
    event = {
        "format": 1,
        "time": "2026-03-01T10:00:00+00:00",
        "lesson": lesson,
        "event": "verdict",
        "passed": True,
        "reason": "It passes.",
        "source": "def solve(): ...",
        "fingerprint": FINGERPRINTS[lesson],
    }
    write(workbook / "progress.jsonl", json.dumps(event) + "\n")
    rows = json.loads(cli("status", workbook, "--json").stdout)["lessons"]
    (row,) = (row for row in rows if row["id"] == lesson)
    assert row["solved"] == "unaided"
    return row["recheck"]


@pytest.mark.parametrize("lesson", [BOXES, MEDIAN])
def test_an_unchanged_lesson_needs_no_new_check(workbook, lesson):
    assert flagged_after_passing(workbook, lesson) is False


def test_an_unchanged_record_needs_no_new_check(workbook, tmp_path):
    assert cli("import", write_record(tmp_path), "--into", workbook).exit_code == 0
    assert flagged_after_passing(workbook, AREA) is False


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
