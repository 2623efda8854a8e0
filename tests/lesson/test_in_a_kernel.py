"""How the check finds the repair, in a real kernel."""

import pytest

from failuremap.workbook.journal import Journal
from tests.lesson.kernel import kernel_in
from tests.runner.running import SAYS_IT_RUNS, running_child
from tests.support import PATHS, RURAL, judge_of

FIXED = judge_of(RURAL).family.programs["fixed"]
OPEN = f"from failuremap import open_lesson\nlesson = open_lesson({RURAL!r})"
CHECK = "verdict = lesson.check(); print(verdict.status, verdict.reason, *verdict.notes)"


@pytest.fixture
def kernel(tmp_path):
    with kernel_in(tmp_path) as started:
        assert started.run(OPEN) == ""
        yield started


def test_only_the_latest_repair_cell_is_judged_and_it_stands_alone(kernel):
    assert kernel.run(CHECK).startswith("not attempted")
    kernel.run(FIXED)
    assert kernel.run(CHECK).startswith("passed")
    kernel.run("elsewhere = solve")
    kernel.run("def solve(line):\n    return elsewhere(line)")
    assert "name 'elsewhere' is not defined" in kernel.run(CHECK)
    kernel.run("def solve(line:\n    pass")
    assert "syntax error" in kernel.run(CHECK)
    kernel.run(FIXED.replace("solve", "renamed"), tags=["repair"], cellId="a")
    assert "no function named solve" in kernel.run(CHECK)
    kernel.run(FIXED, cellId="scratch")
    assert kernel.run(CHECK).startswith("passed")


def test_names_lessons_and_the_current_folder_do_not_mix(kernel, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    for name in ("tests", "lessons"):
        (elsewhere / name).mkdir(parents=True)
    kernel.run(f"import os; os.chdir({str(elsewhere)!r}); t = x = json = result = 'mine'")
    kernel.run(FIXED)
    kernel.run(f"other = open_lesson({PATHS!r})")
    kernel.run(judge_of(PATHS).family.programs["fixed"])
    assert kernel.run(CHECK).startswith("passed")
    assert (
        kernel.run("print(other.check().status, t, x, json, result)")
        == "passed" + " mine" * 4 + "\n"
    )
    saved = Journal(tmp_path).read().events
    assert [(event.lesson, event.source == FIXED) for event in saved] == [
        (RURAL, True),
        (PATHS, False),
    ]


def test_interrupt_kernel_stops_a_check(kernel):
    kernel.run(f"def solve(line):\n    {SAYS_IT_RUNS}\n    while True: pass")
    request = kernel.send(CHECK)
    running_child()
    kernel.manager.interrupt_kernel()
    assert kernel.output(request) == "KeyboardInterrupt"
    kernel.run(FIXED)
    assert kernel.run(CHECK).startswith("passed")
