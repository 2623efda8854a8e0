import pytest

from failuremap.workbook.journal import Journal
from tests.browser.lab import browser, server
from tests.support import RURAL, judge_of

pytestmark = pytest.mark.browser

FIXED = judge_of(RURAL).family.programs["fixed"]
NOISY = "def solve(line):\n    print('costs $5 and $6')\n    raise KeyError('on purpose')"


def test_a_learner_solves_a_lesson_and_comes_back(tmp_path):
    folder = tmp_path / "workbook"
    with server(folder, tmp_path) as url, browser(url) as lab:
        lab.wait_for("00-start.ipynb")
        lab.run("map").get_by_role("link", name="One mailbox").first.click()
        lab.wait_for(f"{RURAL}.ipynb")
        lab.run_all()
        lab.cell("show-repair").get_by_role("button", name="Hint").wait_for()
        lab.cell("repair").get_by_text("not attempted").wait_for()
        assert not (folder / "progress.jsonl").exists()

        compare = lab.cell("show-compare")
        compare.get_by_label("Checks").select_option("Variant 3")
        compare.get_by_text("solve('RR43 BOX 3')").wait_for()

        check = lab.run("repair", NOISY)
        check.get_by_text("costs $5 and $6", exact=True).wait_for()
        check.get_by_text("line 3, in solve").wait_for()

        # Without a `solve`, only the tag that JupyterLab sends can tell which cell is meant.
        lab.run("repair", "x = 1").get_by_text("no function named solve").wait_for()

        lab.run("repair", FIXED).get_by_text("Passed.").wait_for()
        lab.cell("show-compare").get_by_role("columnheader", name="Yours 7/7").wait_for()

        lab.command("docmanager:save")
        lab.page.evaluate(
            "async () => { await jupyterapp.shell.currentWidget.sessionContext.shutdown(); }"
        )
        lab.command("application:close")
        lab.open(f"{RURAL}.ipynb")
        lab.cell("show-repair").get_by_text("to get the controls").wait_for()
        lab.run_all()
        lab.cell("show-repair").get_by_role("button", name="Hint").wait_for()
        lab.cell("repair").get_by_text("Passed.").wait_for()

        lab.open("00-start.ipynb")
        course_map = lab.cell("map")
        course_map.get_by_text("solved, no help recorded").wait_for()
    assert Journal(folder).read().events[-1].source.strip() == FIXED.strip()
