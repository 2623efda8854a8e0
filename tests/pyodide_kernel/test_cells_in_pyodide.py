"""A notebook's own cells, in JupyterLite's kernel."""

import re

import pytest

from failuremap.browser.lessons import why_not_in_browser
from failuremap.course.index import course
from failuremap.notebook.compose import lesson_notebook
from tests.lesson.kernel import kernel_in
from tests.progress.learner import replace_in
from tests.support import RURAL

pytestmark = pytest.mark.slow

LESSONS = {family.id: family for family in course()}
PROJECT = "red-on-a-readme"


def kinds_of_cell():
    """Each step once for a cell and once for files, and each track's way to explore and trace."""
    chosen, seen = {}, set()
    for family in (LESSONS[RURAL], *LESSONS.values()):
        for step in () if why_not_in_browser(family) else family.steps:
            kind = step, family.track if step in ("explore", "trace") else bool(family.files)
            if kind not in seen:
                seen.add(kind)
                chosen.setdefault(family.id, []).append(step)
    return chosen


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with kernel_in(tmp_path_factory.mktemp("local")) as kernel:
        yield kernel


def open_lesson(lite, name):
    return lite.attempt(lesson_notebook(LESSONS[name]).cells[1].source)


@pytest.mark.parametrize(("name", "steps"), kinds_of_cell().items())
def test_each_kind_of_step_shows_what_it_shows_elsewhere(lite, local, name, steps):
    cells = {cell.id: cell.source for cell in lesson_notebook(LESSONS[name]).cells}
    lite.run(cells["open"])
    local.run(cells["open"])
    for step in steps:
        code = cells.get(f"show-{step}") or cells[step]
        (shown, error), elsewhere = lite.attempt(code), "".join(local.run(code).split())
        if error:  # Only an experiment may end in one: the error that was reported.
            assert step == "explore", error
            shown += error.splitlines()[-1].partition(":")[0]
        assert "".join(shown.split()) == elsewhere != "", step


def test_no_lesson_that_a_browser_offers_explores_with_pandas():
    offered = [family for family in course() if not why_not_in_browser(family)]
    assert not [family.id for family in offered if re.search("pandas|frames", family.explore)]


def test_repair_cell_gets_its_verdict(lite):
    open_lesson(lite, RURAL)
    told = lite.run(LESSONS[RURAL].programs["fixed"], tags=["repair"], cellId="repair")
    assert "Restart Kernel" in told.splitlines()[0] and "Passed all" in told


def test_async_driver_runs_in_the_kernel(lite):
    open_lesson(lite, "points-go-missing")
    same = "lesson.run() == lesson.example.outcome.value"
    assert lite.run(same) == lite.run(f"import asyncio; await asyncio.sleep(0); {same}") == "True\n"


@pytest.mark.parametrize("why", ["git", "pandas"])
def test_lesson_that_cannot_run_says_why_and_what_to_do(lite, why):
    name = next(one.id for one in course() if why in (why_not_in_browser(one) or ""))
    error = open_lesson(lite, name)[1]
    assert error.startswith(f"This lesson needs {why}") and "python run.py start" in error


def test_endless_cell_is_stopped_and_gets_no_verdict(lite):
    open_lesson(lite, RURAL)
    lite.run("from failuremap.browser.runner import countdown")
    lite.run("kept = countdown.ADVICE_SECONDS, countdown.MOST_SECONDS")
    lite.run("countdown.ADVICE_SECONDS, countdown.MOST_SECONDS = 0.2, 0.4")
    endless = "def solve(x):\n    while True:\n        try:\n            while 1: x += 1\n"
    endless += "        except BaseException: pass\n"
    try:
        shown, error = lite.attempt(f"{endless}solve(1)", tags=["repair"], cellId="repair")
        debugged = lite.run("from failuremap import debug; debug(solve, 1).error")
    finally:
        lite.run("countdown.ADVICE_SECONDS, countdown.MOST_SECONDS = kept")
    assert shown.startswith("Still running") and "Checking" not in shown
    assert "Is there an endless loop?" in error and "TimeIsUp" in debugged


def test_project_follows_a_save_and_has_pdb_and_pytest(lite):
    open_lesson(lite, PROJECT)
    folder, family = lite.folder / PROJECT, LESSONS[PROJECT]
    (folder / "tests" / "test_mine.py").write_text("def test_it(): 1 / 0\n", encoding="utf-8")
    assert "1 failed" in lite.run(f"!cd {PROJECT} && python -m pytest -q -k test_mine")
    (folder / "tests" / "test_mine.py").write_text("def test_it(): pass\n", encoding="utf-8")
    assert "1 passed" in lite.run(f"!pytest -q {PROJECT}/tests/test_mine.py")
    assert "no shell" in lite.run("!ls")

    for name, text in family.versions["fixed"].files.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert lite.run("lesson.run() == lesson.example.check.expected") == "True\n"

    package = folder / family.starter.module / "__init__.py"
    text = package.read_text(encoding="utf-8")
    replace_in(package, text, f"{text}\ndef half(n):\n    breakpoint()\n    return 1 / n\n")
    call = f"import {family.starter.module} as own; own.half(0)"
    shown, error = lite.attempt(call, answers=["p n + 777", "continue"])
    assert "777" in shown and "ZeroDivisionError" in error
    assert "888" in lite.run("%debug", answers=["p n + 888", "quit"])


def test_guard_runs_the_learners_pytest_file_on_each_version(lite):
    open_lesson(lite, PROJECT)
    (lite.folder / PROJECT / "tests" / "test_regression.py").write_text(
        "def test_sum():\n    assert 1 + 1 == 3\n", encoding="utf-8"
    )
    assert "test_sum" in lite.run("print(repr(lesson.guard().feedback))")
