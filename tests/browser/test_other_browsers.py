"""The site's main path in Firefox and WebKit. Its parts share kernels, which are slow to start."""

import json

import pytest

from tests.browser import webdriver
from tests.browser.lab import CLOSE_ALL
from tests.browser.lite import ACCIDENTS, host, publish_copy
from tests.support import RURAL, cli, judge_of

pytestmark = pytest.mark.other_browsers

PROJECT = "total-falls-short"
# WebKit's driver cannot save a download, so the zip is taken on its way there.
CATCH_DOWNLOAD = """() => {
    HTMLAnchorElement.prototype.click = async function () {
        const bytes = await (await fetch(this.href)).arrayBuffer();
        window.zip = [this.download, [...new Uint8Array(bytes)]];
    };
}"""
IS_SAVED = "() => !jupyterapp.shell.currentWidget.context.model.dirty"


def solve_a_function(window):
    window.wait_for(f"{RURAL}.ipynb")
    window.run("open")
    predict = window.run("show-predict")
    window.find(f"{predict} textarea").send_keys("RR 2 BOX 11")
    window.click(f"{predict} button", "Run it")
    window.find(predict, "Well predicted")
    trace = window.run("show-trace")
    window.click(f"{trace} .fmd-line", "result.append(word)")
    window.click(f"{trace} button", "Pick as faulty")
    window.find(trace, "Yes: line")
    review = window.run("show-review")
    window.click(f"{review} button", "Show the patch")
    window.find(review, "word[3:]")
    for explanation, source in ACCIDENTS.items():
        window.find(window.run("repair", source), explanation)
    window.find(window.run("repair", judge_of(RURAL).family.programs["fixed"]), "Passed.")
    window.find(window.run("show-compare"), "Yours 7/7")
    window.wait(IS_SAVED)


def solve_a_project(window):
    fixed = (family := judge_of(PROJECT).family).versions["fixed"]
    (file,) = fixed.files_unlike(family.starter)
    window.open(f"{PROJECT}.ipynb")
    window.click(f"{window.cell('about-explore')} a[href*='{PROJECT}/{file}']")
    window.wait_for(f"{PROJECT}/{file}")
    window.set_text(fixed.files[file])
    window.open(f"{PROJECT}.ipynb")
    window.run("open")
    window.find(window.run("show-repair"), "Passed.")


def download(window, folder):
    window.evaluate(CATCH_DOWNLOAD)
    window.click("#jp-top-panel button", "Download my work")
    window.find("dialog input").send_keys("Ada", webdriver.ENTER)
    name, content = window.wait("() => window.zip")
    (folder / name).write_bytes(bytes(content))
    return folder / name


class MainPath:
    """xdist's `loadscope` gives each subclass to a worker."""

    def test_lessons_are_solved_handed_in_and_found_again_in_a_new_edition(
        self, own_site, tmp_path
    ):
        with host(own_site) as server, webdriver.window(self.launch) as window:
            window.driver.get(f"{server.url}lab/index.html?path={RURAL}.ipynb")
            solve_a_function(window)
            solve_a_project(window)
            zipped = download(window, tmp_path)
            window.evaluate(CLOSE_ALL)
            publish_copy(own_site, f"{RURAL}.ipynb", "added.ipynb")
            window.driver.get(server.url)
            window.find(".jp-OutputArea", "2 of 30 solved")
            window.upload(".fmk-buttons input", zipped)
            window.find(".jp-OutputArea", "is here already")
            script = "async path => (await jupyterapp.serviceManager.contents.get(path)).name"
            assert window.evaluate(script, "added.ipynb") == "added.ipynb"
        graded = cli("grade", zipped, "--lessons", RURAL, "--lessons", PROJECT, "--json")
        rows = map(json.loads, graded.stdout.splitlines())
        assert [(row["learner"], row["status"]) for row in rows] == [("Ada", "passed")] * 2


class TestFirefox(MainPath):
    launch = staticmethod(webdriver.firefox)


class TestWebKit(MainPath):
    launch = staticmethod(webdriver.webkit)
