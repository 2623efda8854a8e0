"""Lessons with JupyterLab's own debugger turned on.

JupyterLab has one debugger, which follows the current notebook after some round trips to each
kernel. A script that changes tabs outruns it, so each test has a lab with one notebook open.
"""

from contextlib import contextmanager

import psutil
import pytest

from failuremap.workbook.folder import Workbook
from tests.browser.lab import browser, server
from tests.support import RURAL, judge_of

pytestmark = pytest.mark.browser


@contextmanager
def debugging(lesson, folder):
    Workbook(folder).write_settings(lessons=[lesson], presenter=False)
    with server(folder, folder.parent, page=f"{lesson}.ipynb") as url, browser(url) as lab:
        lab.run("open")
        lab.wait_for_kernel()
        lab.page.locator(".jp-DebuggerBugButton").click()
        # The button looks pressed at once, but variables come only when the debugger has attached.
        lab.page.locator(".jp-DebuggerVariables").get_by_text("special variables").wait_for()
        yield lab


def test_it_stops_in_a_projects_file(tmp_path):
    lesson, folder = "total-falls-short", tmp_path / "workbook"
    with debugging(lesson, folder) as lab:
        file, opening = folder / lesson / "ledger" / "books.py", "    def __init__(self"
        head, tail = file.read_text(encoding="utf-8").split(opening, 1)
        signature, body = tail.split(":\n", 1)
        stopping = f"{head}{opening}{signature}:\n        breakpoint()\n{body}"
        file.write_text(stopping, encoding="utf-8")
        lab.cell("explore")
        lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
        assert "books.py" in lab.page.locator(".jp-DebuggerCallstack-body li").first.inner_text()


def test_a_check_works_and_is_not_debugged(tmp_path):
    with debugging(RURAL, tmp_path / "workbook") as lab:
        lab.run("show-report").get_by_text("What was reported").wait_for()
        fixed = judge_of(RURAL).family.programs["fixed"]
        lab.run("repair", fixed).get_by_text("Passed.").wait_for()
        children = psutil.Process().children(recursive=True)
        commands = [" ".join(child.cmdline()) for child in children]
        helpers = [line for line in commands if "process.server" in line]
        assert helpers
        assert not [line for line in helpers if "pydevd" in line]
