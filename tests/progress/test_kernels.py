"""Progress as notebooks make it, in real kernels."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from jupyter_client.manager import start_new_kernel

from failuremap.course.index import course
from failuremap.notebook.install import update_folder
from failuremap.views.kernel import Kernel
from failuremap.workbook.folder import START_PAGE
from failuremap.workbook.journal import Journal
from tests.progress.learner import (
    RIGHT,
    WRONG,
    cell,
    files_in,
    lesson_in,
    recorded,
    run_all,
    status,
    write_repair,
)
from tests.support import ROOT, RURAL, cli


@contextmanager
def kernel_in(folder):
    manager, client = start_new_kernel(cwd=str(folder), stderr=subprocess.DEVNULL)
    try:
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def at_once(cells):
    for kernel, code in cells.items():
        kernel.execute(code)
    for kernel in cells:
        reply = kernel.get_shell_msg(timeout=120)
        while reply["msg_type"] != "execute_reply":
            reply = kernel.get_shell_msg(timeout=120)
        assert reply["content"]["status"] == "ok", reply["content"]


def repair_cell(cell_id, **more):
    return {"cellId": cell_id, "tags": ["repair"], "failuremap": {"lesson": "alpha"}, **more}


def test_two_kernels_at_once_keep_both_results_and_both_drafts(folder):
    opening = "from failuremap import open_lesson; lesson = open_lesson({!r})".format
    checking = "assert not lesson.check().notes"
    drafts = [f"{WRONG}  # first", f"{WRONG}  # second"]
    with kernel_in(folder) as one, kernel_in(folder) as other:
        for cells in (
            (opening("alpha"), opening("beta")),
            (RIGHT, RIGHT),
            (checking, checking),
            (opening("gamma"), opening("gamma")),
            drafts,
            (checking, checking),
        ):
            at_once(dict(zip((one, other), cells, strict=True)))
    assert [one["state"] for one in status(folder)[1].values()] == ["solved", "solved", "begun"]
    events = Journal(folder).read().events
    assert sorted(event.source.strip() for event in events if event.lesson == "gamma") == drafts


def test_an_untouched_run_all_records_nothing(folder):
    update_folder(folder)
    before = files_in(folder).keys()
    run_all(folder / "alpha.ipynb")
    run_all(folder / START_PAGE)
    assert files_in(folder).keys() == before


def test_a_copied_notebook_does_not_change_the_solved_count(folder):
    update_folder(folder)
    write_repair(folder / "alpha.ipynb")
    lesson_in(folder).check(RIGHT)
    before = status(folder)
    copy = shutil.copy(folder / "alpha.ipynb", folder / "alpha-Copy1.ipynb")
    shown = cell(run_all(copy), "repair").outputs[0].data["text/plain"]
    assert shown.startswith("passed")
    assert recorded(folder) == [("alpha", "verdict")] * 2
    assert status(folder) == before
    assert "1 of 3 solved" in cli("status", folder).stdout


def opened(folder, name="alpha"):
    kernel, lesson = Kernel(None), lesson_in(folder, name)
    kernel.attend(lesson, auto_check=False)
    return kernel.repaired_by, lesson


def test_a_duplicated_repair_cell_is_named_until_it_is_deleted(folder):
    run, lesson = opened(folder)
    run(RIGHT, repair_cell("repair"))
    run(WRONG, repair_cell("copy"))
    verdict = lesson.check()
    assert (verdict.passed, len(verdict.notes)) == (False, 1)
    run("lesson.show.check()", {"deletedCells": ["copy"]})
    verdict = lesson.check()
    assert (verdict.passed, verdict.notes) == (True, ())


def test_running_the_repair_cell_again_is_no_duplicate(folder):
    run, lesson = opened(folder)
    run(WRONG, repair_cell("repair"))
    run(RIGHT, repair_cell("repair"))
    verdict = lesson.check()
    assert (verdict.passed, verdict.notes) == (True, ())


def test_solve_pasted_into_a_plain_cell_is_checked_with_a_note(folder):
    run, lesson = opened(folder)
    run(WRONG, repair_cell("repair"))
    run(RIGHT, {"cellId": "pasted"})
    verdict = lesson.check()
    assert (verdict.passed, len(verdict.notes)) == (True, 1)


def test_a_repair_cell_copied_from_another_lesson_is_not_this_ones_answer(folder):
    run, lesson = opened(folder, "beta")
    run(RIGHT, repair_cell("repair"))
    assert lesson.check().status == "not attempted"


@pytest.mark.skipif(not (ROOT / "notebooks").is_dir(), reason="the notebooks are not built")
@pytest.mark.slow
def test_shipped_notebooks_pass_strict_nbval_whatever_the_progress(tmp_path):
    names = [START_PAGE, f"{RURAL}.ipynb"]
    for name in names:
        shutil.copy(ROOT / "notebooks" / name, tmp_path)
    journal, lesson = Journal(tmp_path), lesson_in(tmp_path, RURAL)
    journal.path.write_bytes(b'{"format": 4}\n{"format": 1, "ti')
    for family in course():
        journal.record(family.id, "hint", number=3)
        journal.record(family.id, "verdict", passed=family.difficulty < 3, source="pass")
    assert lesson.check(lesson.reveal()).passed
    lesson.debrief()
    before = journal.path.read_bytes()
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", *names]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout
    assert journal.path.read_bytes() == before
