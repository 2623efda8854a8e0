"""A long run keeps its end."""

import tracemalloc

import pytest

from failuremap.debugger.recording import window
from failuremap.debugger.recording.recorder import Recorder
from tests.debugger.recorded import load, of_kind, transcript

SOURCE = """\
SEEN = {"first": ["kept"]}
def numbers():
    n = 0
    while True:
        n += 1
        yield [n]
def solve(turns):
    old, source = {"set": [1]}, numbers()
    for turn in range(turns):
        SEEN["last"] = next(source)
    return 1 / 0
"""


@pytest.fixture(autouse=True)
def short_segments(monkeypatch):
    monkeypatch.setattr(window, "_SEGMENT_STEPS", 50)


def run(recorder, turns):
    solve = load(SOURCE)["solve"]
    with recorder, pytest.raises(ZeroDivisionError):
        solve(turns)
    return recorder


def new_window():
    return window.Window(lambda name, _: (name, SOURCE) if name == "main.py" else None)


@pytest.mark.parametrize("turns", [3, 100, 101, 102, 103])
def test_the_last_steps_are_as_in_a_whole_recording(turns):
    whole = []
    run(Recorder({"main.py": SOURCE}, whole.extend), turns)
    events = run(new_window(), turns).events()
    ((skipped,),) = of_kind("skipped", events) or [(0,)]
    assert transcript(events) == transcript(whole)[skipped:]
    assert (turns > 3) == (skipped > 0)


def test_memory_does_not_grow_with_the_run():
    def peak(turns):
        tracemalloc.start()
        try:
            run(new_window(), turns)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2_000) < peak(200) * 1.5


def test_tidying_up_does_not_push_a_failure_out():
    recorder, solve = new_window(), load(SOURCE)["solve"]
    with recorder:
        for turns in (1, 500):
            with pytest.raises(ZeroDivisionError) as raised:
                solve(turns)
            recorder.mark_failure(raised.value)
    steps = transcript(recorder.events())
    assert [step[3]["turns"] for step in steps if step[1] == "raise"] == ["1"]
