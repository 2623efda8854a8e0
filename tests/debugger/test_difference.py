"""Where two runs first differ."""

import pytest

from failuremap.debugger.difference import first_difference
from failuremap.model import Outcome, Program, Trace
from failuremap.steps import divergence
from tests.debugger.recorded import record, transcript

LARGEST = """\
def solve(xs):
    best = 0
    for x in xs:
        if x > best:
            best = x
    return best
"""


def difference(one, other, argument, other_argument=None):
    """Why the runs differ, and the line and variables of each at that step."""
    runs = record(one, argument)[0], record(other, other_argument or argument)[0]
    found = first_difference(*runs)
    steps = [transcript(run)[step] for run, step in zip(runs, found.steps or (), strict=False)]
    return found.reason, *((line, variables.get("x")) for line, _, _, variables in steps)


def test_an_edit_counts_only_once_it_has_an_effect():
    guarded = LARGEST.replace("        if", "        if x > 9:\n            continue\n        if")
    assert difference(LARGEST, guarded, [1, 2, 10, 3]) == (
        "they take different paths",
        (4, "10"),
        (3, "10"),
    )
    assert difference(LARGEST, guarded, [1, 2]) == ("No difference shows in the recorded steps.",)


def test_steps_stay_paired_across_extra_lines():
    longer = LARGEST.replace("    best = 0", "    best = 0\n    unused = 1")
    assert first_difference(record(LARGEST, [1])[0], record(longer, [1])[0]).anchors == (
        (0, 0),
        (1, 2),
    )


def test_a_different_value_is_named():
    reason, *_ = difference(LARGEST, LARGEST.replace("best = x", "best = -x"), [0, 4])
    assert reason == "`best` is `4` on the left and `-4` on the right"


def test_a_difference_deep_in_an_object_is_found():
    source = "def solve(n):\n    xs = [[0] * n]\n    xs[0][-1] = 1\n    pass"
    reason, *lines = difference(source, source.replace("= 1", "= 2"), 250)
    assert (reason, lines) == ("`xs` is something else on each side", [(4, None), (4, None)])


def test_an_edited_return_differs_at_the_return():
    reason, *_ = difference(LARGEST, LARGEST.replace("return best", "return [best]"), [4])
    assert reason == "`solve` returns `4` on the left and `[4]` on the right"


def test_two_inputs_differ_where_their_paths_do():
    assert difference(LARGEST, LARGEST, [1, 2, 3], [4, 5, 0]) == (
        "they take different paths",
        (5, "3"),
        (3, "0"),
    )


def test_two_inputs_on_one_path_differ_at_a_result():
    reason, *_ = difference(LARGEST, LARGEST, [1], [2])
    assert reason == "on the same path, `solve` returns `1` on the left and `2` on the right"


def test_the_end_of_a_cut_recording_is_no_difference():
    cut, whole = record(LARGEST, [1, 2], most_steps=3)[0], record(LARGEST, [1, 2])[0]
    assert first_difference(cut, whole).steps is None


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("best = x", "best = -x", (3, 3)),
        ("    best = 0", "    best = 0\n    unused = 1", (3, 3)),
        ("x > best", "x < best", (5, 3)),
        ("return best", "return best + 0", None),
    ],
)
def test_one_index_serves_both_traces(old, new, lines):
    def trace(source):
        events, result = record(source, [4])
        return Trace(Program.of(source), tuple(events), Outcome(result))

    left, right = trace(LARGEST), trace(LARGEST.replace(old, new))
    step = divergence.first_difference(left, right)
    assert (step and (left.steps[step].line, right.steps[step].line)) == lines
