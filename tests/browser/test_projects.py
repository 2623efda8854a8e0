"""Project lessons in a real browser."""

import pytest

from failuremap.workbook.folder import Workbook
from tests.browser.lab import browser, server
from tests.progress.learner import status
from tests.support import judge_of

pytestmark = pytest.mark.browser

LEDGER = ("total-falls-short", "cox-pays-double", "year-will-not-close")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    workbook = tmp_path_factory.mktemp("projects") / "workbook"
    Workbook(workbook).write_settings(lessons=list(LEDGER), presenter=False)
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


@pytest.mark.parametrize("lesson", LEDGER)
def test_a_project_is_repaired_in_its_own_file(lab, folder, lesson):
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
