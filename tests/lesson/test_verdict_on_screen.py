"""Running a repair cell checks it, and the verdict is about that very code."""

import subprocess
import sys

import pytest

from failuremap.workbook.journal import Journal
from tests.lesson.kernel import kernel_in
from tests.progress.learner import RIGHT, WRONG, lesson_in, tiny_course

OPEN = "from failuremap import open_lesson\nlesson = open_lesson('alpha', auto_check=True)"
TAGGED = {"tags": ["repair"], "cellId": "repair", "trusted": True}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny_course(tmp_path_factory.mktemp("workbook"))


@pytest.fixture(scope="module")
def running(folder):
    with kernel_in(folder) as kernel:
        yield kernel


@pytest.fixture
def kernel(running):
    assert running.run(OPEN) == ""
    return running


@pytest.mark.parametrize(
    "cell",
    [
        f"%%time\n{RIGHT}",
        f"%%capture\n{RIGHT}",
        f"{RIGHT}\n%timeit -n1 -r1 solve(3)\n!echo hi\ndisplay(solve(*lesson.question.args))",
    ],
)
def test_a_cell_with_ipythons_extras_gets_one_verdict(kernel, folder, cell):
    before = len(Journal(folder).read().events)
    assert kernel.run(cell, **TAGGED).count("passed: Passed all") == 1
    assert len(Journal(folder).read().events) == before + 1


@pytest.mark.parametrize("metadata", [TAGGED, {"cellId": "from another editor"}, {}])
def test_a_misspelt_solve_withdraws_the_pass(kernel, metadata):
    assert "passed:" in kernel.run(RIGHT, **metadata)
    assert "no function named solve" in kernel.run(RIGHT.replace("solve", "slove"), **metadata)
    assert kernel.run("print(lesson.check().status)") == "failed\n"
    assert "syntax error on line 1" in kernel.run(RIGHT.replace("):", ")"), **metadata)


def test_other_cells_get_no_verdict(kernel):
    kernel.run(RIGHT)
    assert kernel.run("def helper():\n    return solve(11)\nprint(helper())") == "2\n"


def test_opening_the_lesson_again_forgets_what_was_run(kernel):
    assert "passed:" in kernel.run(RIGHT, **TAGGED)
    kernel.run(OPEN)
    assert kernel.run("lesson.show.check()").startswith("not attempted")


def test_code_outside_the_repair_cell_is_judged_with_a_warning(kernel):
    notes = "print(*lesson.verdict.notes)"
    kernel.run(WRONG, **TAGGED)
    assert "passed:" in kernel.run(RIGHT, cellId="new", trusted=True)
    assert "not in the repair cell" in kernel.run(notes)
    kernel.run(f"verdict = lesson.check({RIGHT!r})", cellId="text", trusted=True)
    assert "given as text" in kernel.run(notes)
    assert "failed:" in kernel.run(WRONG, **TAGGED)
    assert kernel.run(notes) == "\n"


def test_a_cell_that_calls_its_endless_loop_is_told_of_interrupt(kernel):
    request = kernel.send("def solve(books):\n    while True: pass\nsolve(1)", **TAGGED)
    assert "Interrupt Kernel" in kernel.output(request, until="Interrupt Kernel")
    kernel.manager.interrupt_kernel()
    assert kernel.output(request).endswith("KeyboardInterrupt")
    assert "passed:" in kernel.run(RIGHT, **TAGGED)


@pytest.mark.parametrize(
    ("repair", "ending"),
    [(f"%%time\n{RIGHT}\ndisplay(lesson)", b"1 passed"), (f"{RIGHT} * 1.0", b"1 failed")],
)
def test_saved_tests_hold_the_latest_repair_and_agree_with_the_judge(tmp_path, repair, ending):
    (tmp_path / "pyproject.toml").write_text(
        '[tool.pytest.ini_options]\naddopts = "--unknown"', encoding="utf-8"
    )
    lesson = lesson_in(tiny_course(tmp_path / "workbook"))
    lesson.guard([(11, 2)])
    assert lesson.check(repair).passed == (b"passed" in ending)
    command = [sys.executable, "-m", "pytest", "-q", lesson.save_tests()]
    assert ending in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout


def test_trial_calls_leave_nothing_in_a_saved_file(tmp_path):
    lesson = lesson_in(tiny_course(tmp_path))
    lesson.guard([(11, 2)])
    lesson.check(f"{RIGHT}\nsolve(3)\nprint(solve(\n    4))  # trying\n")
    assert (
        lesson.save_tests().read_text(encoding="utf-8").startswith(f"{RIGHT.rstrip()}\n\n\nimport")
    )
