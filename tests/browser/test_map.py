import json

import pytest

from failuremap.notebook.install import update_folder
from failuremap.workbook.folder import Workbook
from tests.browser.lab import browser, server
from tests.progress.learner import lesson_in

pytestmark = pytest.mark.browser


def test_the_map_by_keyboard_after_notebooks_have_moved(tmp_path):
    folder = tmp_path / "workbook"
    update_folder(folder)
    first, second = Workbook(folder).families()[:2]
    (folder / "week 1").mkdir()
    (folder / "maps").mkdir()
    (folder / first.notebook).rename(folder / "week 1" / "mine.ipynb")
    (folder / "00-start.ipynb").rename(folder / "maps" / "00-start.ipynb")
    (tmp_path / "config").mkdir()
    elsewhere = {"ServerApp": {"root_dir": str(tmp_path / "config")}}
    (tmp_path / "config" / "jupyter_server_config.json").write_text(json.dumps(elsewhere), "utf-8")

    with server(folder, tmp_path) as url, browser(url) as lab:
        lab.wait_for("maps/00-start.ipynb")
        assert not lab.page.locator("#filebrowser").is_visible()
        drawn, keyboard = lab.run("map"), lab.page.keyboard
        drawn.get_by_label("Search").focus()
        keyboard.type("2")
        drawn.get_by_role("listitem").nth(1).wait_for(state="detached")
        assert second.title in drawn.get_by_role("listitem").inner_text()

        keyboard.press("Shift+Tab")
        cells = lab.page.locator(".jp-Cell").count()
        keyboard.type("add")
        assert lab.page.locator(".jp-Cell").count() == cells
        keyboard.press("Enter")
        lab.wait_for("week 1/mine.ipynb")

        lesson_in(folder, first.id).check(first.programs["fixed"])
        lab.run("open")
        lab.run("back").get_by_role("link", name="Back to the map").click()
        lab.wait_for("maps/00-start.ipynb")
        drawn.get_by_text(f"Continue: {second.title}").wait_for()

        size = "element => parseFloat(getComputedStyle(element).fontSize)"
        before = drawn.locator(".fmm-title").evaluate(size)
        lab.command("apputils:incr-font-size", key="content-font-size1")
        lab.page.wait_for_function(
            f"({size})(document.querySelector('.fmm-title')) === {before + 1}"
        )
    assert not (folder / first.notebook).exists()
