"""What goes into the progress file, and what comes out of one that has been through a lot."""

import json

import pytest

from failuremap.workbook.journal import Journal, parse_history
from tests.progress.learner import RIGHT, WRONG, files_in, lesson_in, recorded

GOOD = {"format": 1, "time": "2026-03-01T10:00:00+00:00", "lesson": "alpha", "event": "hint"}


def line(**changes):
    return json.dumps(GOOD | changes).encode()


def test_every_action_is_recorded_and_only_in_the_progress_file(folder):
    before, lesson = files_in(folder), lesson_in(folder)
    lesson.predict(1)
    lesson.break_it(13, expected=2)
    lesson.pick_line(1)
    lesson.review(10, approve=False)
    lesson.check(WRONG)
    lesson.hint()
    lesson.check(RIGHT)
    lesson.guard([(10, 1), (11, 2)])
    lesson.reveal()
    lesson.debrief()
    history = Journal(folder).read()
    assert history.problem == ""
    assert [(event.event, event.passed, event.source) for event in history.events] == [
        ("predict", True, ""),
        ("break", True, ""),
        ("trace", False, ""),
        ("review", True, ""),
        ("verdict", False, WRONG),
        ("hint", False, ""),
        ("verdict", True, RIGHT),
        ("guard", True, ""),
        ("reveal", False, ""),
        ("debrief", False, ""),
    ]
    after = files_in(folder)
    after.pop(".progress.lock", None)
    first = json.loads(after.pop("progress.jsonl").splitlines()[0])
    assert (first["format"], first["answer"]) == (3, "1")
    assert after == before


def test_looking_around_records_nothing(folder):
    lesson = lesson_in(folder)
    lesson.trace()
    lesson.compare()
    lesson.guard([])
    assert lesson.check("# hmm\n" + lesson.family.programs["broken"]).status == "not attempted"
    assert not (folder / "progress.jsonl").exists()


@pytest.mark.parametrize("source", ["č”🙂", "a\r\nb\u2028c\x0c\x00", "half \ud83d"])
def test_any_source_comes_back_as_it_was(tmp_path, source):
    assert Journal(tmp_path).record("alpha", "verdict", passed=False, source=source) == ""
    assert [event.source for event in Journal(tmp_path).read().events] == [source]


@pytest.mark.parametrize(
    "bad",
    [
        line()[:-9],
        b"\0" * 64,
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b"null",
        b"[]",
        b"<<<<<<< HEAD",
        line(format="2"),
        line(format=0),
        line(event="Hint"),
        line(event="verdict"),
        line(event="verdict", passed="no"),
        line(time="2026-03-01T10:00:00"),
        line(time="9999-12-31T23:00:00+00:00"),
        line(lesson=None),
    ],
    ids=lambda bad: repr(bad[-40:]),
)
def test_a_damaged_line_is_named_and_its_neighbours_load(bad):
    history = parse_history([line(number=1), b"", bad, line(number=2)])
    assert [event.number for event in history.events] == [1, 2]
    assert history.problem == "Passed over 1 damaged line of progress.jsonl: line 3."


@pytest.mark.parametrize("start, end", [(b"\xef\xbb\xbf", b"\r\n"), (b"", b"\r"), (b"\n", b" \n")])
def test_a_file_that_an_editor_saved_loads_and_grows(tmp_path, start, end):
    journal = Journal(tmp_path)
    journal.path.write_bytes(start + line(number=1) + end + line(number=2))
    journal.record("alpha", "hint", number=3)
    assert [event.number for event in journal.read().events] == [1, 2, 3]
    assert journal.read().problem == ""


def test_a_line_torn_at_any_byte_does_not_spoil_the_next(tmp_path):
    journal = Journal(tmp_path)
    for cut in range(1, len(line())):
        journal.path.write_bytes(line() + b"\n" + line()[:cut])
        journal.record("beta", "reveal")
        assert recorded(tmp_path) == [("alpha", "hint"), ("beta", "reveal")]


def test_lines_of_a_later_release_are_told_of_and_kept(tmp_path):
    journal, before = Journal(tmp_path), line(format=4) + b"\n" + line(extra="key") + b"\n"
    journal.path.write_bytes(before)
    journal.record("beta", "reveal")
    assert recorded(tmp_path) == [("alpha", "hint"), ("beta", "reveal")]
    assert journal.read().problem == "A newer failuremap is needed for 1 line of progress.jsonl."
    assert journal.path.read_bytes().startswith(before)


def test_a_progress_file_that_cannot_be_opened_is_told_of(tmp_path):
    journal = Journal(tmp_path)
    journal.path.mkdir()
    assert "could not be read" in journal.read().problem
    assert journal.record("alpha", "reveal").startswith("Progress not saved (reveal)")


def test_an_answer_that_is_not_json_does_not_block_later_events(folder):
    lesson = lesson_in(folder)
    lesson.review(10, approve=...)
    lesson.hint()
    assert recorded(folder) == [("alpha", "review"), ("alpha", "hint")]
