"""Project lessons, and JupyterLab's own debugger, in a real browser."""

import psutil
import pytest

from failuremap.library import Library
from tests.browser.lab import browser, server
from tests.progress.learner import status
from tests.support import RURAL, judge_of

pytestmark = pytest.mark.browser

LEDGER = ("total-falls-short", "cox-pays-double", "year-will-not-close")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    workbook = tmp_path_factory.mktemp("projects") / "workbook"
    Library(workbook).write_settings(lessons=[*LEDGER, RURAL], presenter=False)
    return workbook


@pytest.fixture(scope="module")
def lab(folder):
    with server(folder, folder.parent) as url, browser(url) as opened:
        yield opened


def edit(lab, lesson, file, text):
    """Follow the notebook's link to a file, replace its text and save it."""
    lab.cell("about-explore").locator(f"a[href*='{lesson}/{file}']").click()
    script = "path => jupyterapp.shell.currentWidget?.context?.path === path"
    lab.page.wait_for_function(script, arg=f"{lesson}/{file}")
    lab.page.locator(".jp-FileEditor:visible .cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.insert_text(text)
    lab.command("docmanager:save")
    lab.open(f"{lesson}.ipynb")


def turn_the_debugger_on(lab):
    notebook = lab.page.locator(f"#{lab.page.evaluate('jupyterapp.shell.currentWidget.id')}")
    notebook.locator(".jp-DebuggerBugButton").click()
    notebook.locator(".jp-DebuggerBugButton[aria-pressed=true]").wait_for()


@pytest.mark.parametrize("lesson", LEDGER)
def test_a_project_is_mended_in_its_own_file(lab, folder, lesson):
    versions = judge_of(lesson).family.versions
    lab.open(f"{lesson}.ipynb")
    lab.run_all()
    lab.cell("show-debrief").get_by_role("button").first.wait_for()
    lab.cell("show-repair").get_by_text("Repair not attempted").wait_for()
    before = lab.cell("explore").locator(".jp-OutputArea").inner_text()
    (file,) = versions["fixed"].files_unlike(versions["broken"])

    edit(lab, lesson, file, "def (")
    lab.run("show-repair").get_by_text(f"syntax error in {file} on line 1").wait_for()
    edit(lab, lesson, file, versions["fixed"].files[file])
    lab.run("explore")
    verdict = lab.run("show-repair")
    verdict.get_by_text("Passed.").wait_for()
    assert file in verdict.inner_text()
    assert lab.cell("explore").locator(".jp-OutputArea").inner_text() != before
    lab.run("show-compare").get_by_role("columnheader", name="Yours").first.wait_for()
    assert status(folder)[1][lesson]["state"] == "solved"


def test_jupyterlabs_debugger_stops_in_a_projects_file(lab, folder):
    lesson, file = LEDGER[0], "ledger/books.py"
    source = judge_of(lesson).family.starter.files[file]
    lab.open(f"{lesson}.ipynb")
    lab.run("open")
    opening = "    def __init__(self"
    head, tail = source.split(opening, 1)
    signature, body = tail.split(":\n", 1)
    edit(lab, lesson, file, f"{head}{opening}{signature}:\n        breakpoint()\n{body}")
    turn_the_debugger_on(lab)
    lab.cell("explore")
    lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
    top = lab.page.locator(".jp-DebuggerCallstack-body li").first
    assert "books.py" in top.inner_text()
    lab.command("debugger:terminate")


def test_a_check_works_with_jupyterlabs_debugger_on(lab):
    lab.open(f"{RURAL}.ipynb")
    lab.run("open")
    lab.wait_for_kernel()
    turn_the_debugger_on(lab)
    lab.run("show-report").get_by_text("What was reported").wait_for()
    lab.run("repair", judge_of(RURAL).family.programs["fixed"]).get_by_text("Passed.").wait_for()
    commands = [" ".join(child.cmdline()) for child in psutil.Process().children(recursive=True)]
    assert not [line for line in commands if "process.server" in line and "pydevd" in line]
