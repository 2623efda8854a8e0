"""In a browser each kernel has a progress file of its own. Every reader merges them."""

import json

import pytest

from failuremap.core.backend import backend
from failuremap.steps.repair import RepairStep
from failuremap.workbook import journal
from failuremap.workbook.journal import Journal
from tests.progress.learner import RIGHT, files_in, lesson_in, recorded, status


def hint(second, number):
    time = f"2026-03-01T10:00:{second:02}+00:00"
    event = {"format": 1, "time": time, "lesson": "alpha", "event": "hint", "number": number}
    return json.dumps(event) + "\n"


def write(folder, name, *lines):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("".join(lines), encoding="utf-8")


def numbers(folder):
    return [event.number for event in Journal(folder).read().events]


def test_events_go_by_time_then_file_then_line(tmp_path):
    write(tmp_path, "progress/progress-b.jsonl", hint(1, 1), hint(5, 5))
    write(tmp_path, "progress/progress-a.jsonl", hint(5, 3), hint(5, 4), hint(9, 6))
    write(tmp_path, "progress.jsonl", hint(5, 2))
    write(tmp_path, "progress/notes.txt", "mine")
    assert numbers(tmp_path) == [1, 2, 3, 4, 5, 6]
    assert Journal(tmp_path).read().problem == ""


def test_a_copy_adds_nothing_but_a_repeat_within_a_file_counts(tmp_path):
    write(tmp_path, "progress.jsonl", hint(1, 1), hint(1, 1))
    write(tmp_path, "progress/progress-a.jsonl", hint(1, 1), hint(2, 2))
    write(tmp_path, "progress/progress-a (copy).jsonl", hint(1, 1), hint(2, 2), hint(3, 3))
    assert numbers(tmp_path) == [1, 1, 2, 3]


def test_a_damaged_line_is_named_with_its_file(tmp_path):
    write(tmp_path, "progress/progress-a.jsonl", hint(1, 1), "{\n", hint(2, 2))
    assert numbers(tmp_path) == [1, 2]
    assert "line of progress/progress-a.jsonl: line 2" in Journal(tmp_path).read().problem


@pytest.fixture
def in_kernel(monkeypatch):
    monkeypatch.setattr(backend(), "has_file_locks", False)
    return lambda mark: monkeypatch.setattr(journal, "_kernel_mark", lambda: mark)


def test_kernels_in_a_browser_share_no_file_and_take_no_lock(folder, in_kernel):
    before, first, second = files_in(folder), lesson_in(folder), lesson_in(folder, "beta")
    in_kernel("one")
    first.hint()
    assert recorded(folder) == [("alpha", "hint")]
    in_kernel("two")
    second.check(RIGHT)
    in_kernel("one")
    first.check(RIGHT)
    assert recorded(folder) == [("alpha", "hint"), ("beta", "verdict"), ("alpha", "verdict")]
    assert files_in(folder).keys() - before == {
        f"progress/progress-{n}.jsonl" for n in ("one", "two")
    }
    assert status(folder)[1]["alpha"]["solved"] == "with hints"
    assert lesson_in(folder).step(RepairStep).hints_shown == 1
