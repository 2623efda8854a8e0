"""Real locks, disks and kills. The verdict must arrive, and earlier progress must load."""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random

import pytest

from failuremap.workbook.journal import LOCK_FILE, Journal
from tests.progress.learner import (
    RIGHT,
    fill_disk,
    lesson_in,
    python,
    recorded,
    small_disk,
    tiny_course,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")
LONG_REPAIR = RIGHT + "\n# " + "x" * 20_000

HOLD_LOCK = """
import sys, filelock
with filelock.FileLock(sys.argv[1]):
    print("held", flush=True)
    sys.stdin.read()
"""

# The first check also loads all that the second needs, which another user might not be let read.
CHECK_TWICE = """
import json, os, resource, sys, tempfile
from pathlib import Path
from tests.progress.learner import RIGHT, lesson_in
os.chdir(sys.argv[1])
lesson = lesson_in(Path.cwd())
assert not lesson.check(RIGHT).notes
{trouble}
verdict = lesson.check(RIGHT + "\\n# " + "x" * 20_000)
print(json.dumps([verdict.passed, verdict.notes]))
"""

WRITE_MANY = """
import sys
from pathlib import Path
from failuremap.workbook.journal import Journal
journal = Journal(Path(sys.argv[1]))
print("ready", flush=True)
sys.stdin.read()
for number in range(50):
    assert not journal.record(sys.argv[2], "hint", number=number, source="x" * 20_000)
"""


@pytest.fixture
def open_folder():
    """Other users may not enter pytest's own temporary folders."""
    with tempfile.TemporaryDirectory() as name:
        yield tiny_course(Path(name))


def check_in_trouble(folder, trouble):
    with python(CHECK_TWICE.format(trouble=trouble), folder) as process:
        return json.loads(process.communicate(timeout=120)[0])


def test_a_lock_held_by_another_process_stops_neither_the_saving_nor_the_verdict(folder):
    lesson = lesson_in(folder)
    lesson.hint()
    with python(HOLD_LOCK, folder / LOCK_FILE, stdin=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == "held\n"
        verdict = lesson.check(RIGHT)
        assert verdict.passed and not verdict.notes
        assert recorded(folder) == [("alpha", "hint"), ("alpha", "verdict")]
    reopened = lesson_in(folder)  # As when the notebook's first cell is run again.
    reopened.debrief()
    assert reopened.unsaved == ""
    assert recorded(folder) == [("alpha", "hint"), ("alpha", "verdict"), ("alpha", "debrief")]


def test_the_lock_of_a_killed_process_does_not_stick(tmp_path):
    with python(HOLD_LOCK, tmp_path / LOCK_FILE, stdin=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == "held\n"
        holder.kill()
    assert Journal(tmp_path).record("alpha", "reveal") == ""


@posix_only
@pytest.mark.slow
def test_a_read_only_folder_still_gives_the_verdict(open_folder):
    passed, (note,) = check_in_trouble(
        open_folder,
        "os.chmod('progress.jsonl', 0o444); os.chmod('.', 0o555)\n"
        "if os.getuid() == 0:  # Modes do not bind root.\n"
        "    for ours in Path(tempfile.gettempdir()).glob(f'failuremap-*-{os.getpid()}-*'):\n"
        "        os.chown(ours, 65534, -1)\n"
        "    os.seteuid(65534)",
    )
    assert passed
    assert note.startswith("Progress not saved (verdict)") and "Permission denied" in note
    assert recorded(open_folder) == [("alpha", "verdict")]


@posix_only
@pytest.mark.slow
def test_a_quota_reached_in_mid_line_leaves_no_half_line(folder):
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000))"
    passed, (note,) = check_in_trouble(folder, limit)
    assert passed
    assert note.startswith("Progress not saved (verdict)") and "File too large" in note
    history = Journal(folder).read()
    assert ([event.source for event in history.events], history.problem) == ([RIGHT], "")


def test_after_a_full_disk_every_event_is_saved_exactly_once(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        lesson = lesson_in(tiny_course(disk))
        lesson.hint()
        filler = fill_disk(disk)
        verdict = lesson.check(LONG_REPAIR)
        assert verdict.passed and "No space left" in verdict.notes[0]
        lesson.reveal()
        assert lesson.unsaved.startswith("Progress not saved (verdict, reveal)")
        assert recorded(disk) == [("alpha", "hint")]

        filler.unlink()
        filler = fill_disk(disk, leave=6 * 4096)  # Room for the first long line, not the second.
        assert lesson.check(LONG_REPAIR).notes
        filler.unlink()
        lesson.debrief()
        history = Journal(disk).read()
    events = [event.event for event in history.events]
    assert events == ["hint", "verdict", "reveal", "verdict", "debrief"]
    assert (history.problem, lesson.unsaved) == ("", "")


def test_writers_at_once_lose_and_mix_nothing(tmp_path):
    writers = {name: python(WRITE_MANY, tmp_path, name, stdin=subprocess.PIPE) for name in "abc"}
    assert [writer.stdout.readline() for writer in writers.values()] == ["ready\n"] * 3
    for writer in writers.values():
        writer.stdin.close()
    for writer in writers.values():
        with writer:
            assert writer.wait(120) == 0
    history = Journal(tmp_path).read()
    assert history.problem == ""
    for name in writers:
        assert [event.number for event in history.events if event.lesson == name] == [*range(50)]


def write_until_killed(journal, acknowledgements):
    for number in count():
        source = "x" * (4_000_000 if number % 3 == 2 else 100)
        assert not journal.record("alpha", "verdict", passed=True, number=number, source=source)
        acknowledgements.value = number + 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs fork, and writes that a kill cuts short")
def test_two_hundred_kills_in_mid_write_lose_no_acknowledged_event(tmp_path):
    """Kills go on until 200 have really torn a line. Run with -s for the counts."""
    random, journal, forking = Random(0), Journal(tmp_path), multiprocessing.get_context("fork")
    kills = torn = acknowledged = 0
    while torn < 200:
        assert kills < 2_000, f"only {torn} of {kills} kills tore a line"
        journal.path.unlink(missing_ok=True)
        journal.record("earlier", "reveal")
        size, saved = random.randrange(10_000, 2_000_000), forking.RawValue("i")
        writer = forking.Process(target=write_until_killed, args=(journal, saved), daemon=True)
        writer.start()
        while os.path.getsize(journal.path) < size:
            assert writer.is_alive()
        writer.kill()
        writer.join()
        kills += 1
        is_torn = not journal.path.read_bytes().endswith((b"}", b"\n"))
        assert journal.record("later", "reveal") == ""
        history = journal.read()
        earlier, *written, later = history.events
        assert (earlier.lesson, later.lesson) == ("earlier", "later")
        assert [event.number for event in written] == [*range(len(written))]
        assert len(written) - saved.value in (0, 1)
        assert "1 damaged line " in history.problem if is_torn else not history.problem
        torn += is_torn
        acknowledged += saved.value
    print(f"{kills} kills, {torn} torn lines, {acknowledged} acknowledged events, all kept")
