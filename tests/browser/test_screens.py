"""The steps and Side by side in real JupyterLab. One server serves all of them."""

from contextlib import contextmanager

import pytest

from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from tests.browser.lab import browser, server
from tests.support import CHESS, RURAL, judge_of

pytestmark = pytest.mark.browser

PROJECT = "cox-pays-double"
PROGRAMS = judge_of(RURAL).family.programs

NOTEBOOK = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    return [notebook.activeCellIndex, notebook.widgets.map(cell => cell.model.type)];
}"""
MEASURES = """cell => {
    const area = cell.querySelector(".jp-Cell-outputArea");
    const size = node => parseFloat(getComputedStyle(node).fontSize);
    const rowsOf = line => {
        const range = document.createRange();
        range.selectNodeContents(line);
        return range.getBoundingClientRect().height / parseFloat(getComputedStyle(line).lineHeight);
    };
    const seen = selector => [...area.querySelectorAll(selector)].filter(n => n.checkVisibility());
    const lines = seen(".highlight [style*='text-indent']");
    const light = node => getComputedStyle(node).color.match(/[\\d.]+/g).slice(0, 3).map(Number);
    return {
        lines: lines.length,
        rows: Math.round(Math.max(...lines.map(rowsOf))),
        code: [...new Set([...lines, ...seen("textarea")].map(size))],
        editor: size(cell.querySelector(".cm-content")),
        words: Math.min(...seen("th, button, select").map(size)),
        spills: Math.max(...seen("div").map(n => n.scrollWidth - n.clientWidth)),
        bright: seen("th, button, select, textarea").map(node => Math.min(...light(node)) > 128),
    };
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("screens")
    folder = scratch / "workbook"
    folder.mkdir()
    Workbook(folder).write_settings(lessons=[RURAL, CHESS, PROJECT], presenter=False)
    with server(folder, scratch) as url, browser(url, height=768) as lab:
        lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        lab.folder = folder
        yield lab


def answers(lab):
    return [e for e in Journal(lab.folder).read().events if e.lesson == RURAL]


def restart(lab):
    script = "() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()"
    lab.page.evaluate(script)
    lab.wait_for_kernel()


@contextmanager
def busy_kernel(lab):
    script = """code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
        .requestExecute({code, silent: true}); }"""
    lab.page.evaluate(script, "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)")
    try:
        yield
    finally:
        (lab.folder / "go").touch()
    lab.wait_for_kernel()


def test_a_lesson_by_keyboard_and_after_a_restart(lab):
    keys = lab.page.keyboard
    lab.open(f"{RURAL}.ipynb")
    lab.run_all()

    predict = lab.cell("show-predict")
    predict.get_by_label("It returns").focus()
    with busy_kernel(lab):
        keys.type("RR 2 BOX 11\n\n")
    predict.get_by_text("Well predicted").wait_for()

    breaking = lab.cell("show-break")
    breaking.get_by_label("Input").focus()
    keys.press("ControlOrMeta+a")
    keys.type("solve('RR456 BOX 9')")
    keys.press("Tab")
    keys.type("RR 456 BOX 9\n")
    breaking.get_by_text("You broke it").wait_for()
    assert [(e.event, e.passed) for e in answers(lab)] == [("predict", True), ("break", True)]

    hints = lab.cell("show-repair")
    hints.get_by_role("button", name="Hint 1").press("Enter")
    hints.get_by_role("button", name="Hint 2").wait_for()
    keys.press("Space")
    hints.get_by_text("Hint 2.").wait_for()

    compare = lab.cell("show-compare")
    before = lab.page.evaluate(NOTEBOOK)
    reveal = compare.get_by_role("button", name="Show the fixed code")
    for control in ("select:visible", "input[type=checkbox]:visible", "summary", "button:visible"):
        compare.locator(".jp-Cell-outputArea").locator(control).first.focus()
        keys.type("axmjk")
    reveal.press("Enter")
    reveal.wait_for(state="hidden")
    keys.type("axmjk")
    assert lab.page.evaluate(NOTEBOOK) == before
    keys.press("Escape")
    keys.press("k")
    assert lab.page.evaluate(NOTEBOOK) == [before[0] - 1, before[1]]

    lab.run("repair", PROGRAMS["fixed"]).get_by_text("Passed.").wait_for()
    lab.run("repair", PROGRAMS["broken"]).get_by_text("not attempted").wait_for()
    recorded = answers(lab)
    restart(lab)
    lab.run_all()
    predict = lab.cell("show-predict")
    predict.get_by_text("Well predicted").wait_for()
    assert predict.get_by_label("It returns").input_value() == "'RR 2 BOX 11'"
    lab.cell("show-break").get_by_text("You broke it").wait_for()
    hints = lab.cell("show-repair")
    hints.get_by_text("Hint 2.").wait_for()
    hints.get_by_role("button", name="Show my last checked repair").click()
    hints.get_by_role("button", name="Copy the code").click()
    hints.get_by_text("Copied.").wait_for()
    assert lab.page.evaluate("navigator.clipboard.readText()").strip() == PROGRAMS["fixed"].strip()
    assert answers(lab) == recorded


@pytest.mark.parametrize("name", [CHESS, PROJECT])
def test_side_by_side_is_readable_at_any_width_and_size(lab, name):
    lab.open(f"{name}.ipynb")
    lab.run_all()
    compare = lab.cell("show-compare")
    compare.get_by_role("button", name="Show the fixed code").click()
    compare.locator(".highlight").get_by_text("Fixed", exact=True).first.wait_for()
    for theme, width in [("Dark", 1024), ("Dark", 1366), ("Light", 1366), ("Light", 1024)]:
        lab.theme(theme)
        lab.page.set_viewport_size({"width": width, "height": 768})
        sizes = []
        for _ in ("ordinary", "presenting"):
            found = lab.cell("show-compare").evaluate(MEASURES)
            assert found["lines"] > 10
            assert found["rows"] <= 2
            assert found["code"] == [found["editor"]]
            assert found["spills"] <= 1
            assert set(found["bright"]) == {theme == "Dark"}
            sizes.append((found["editor"], found["words"]))
            lab.command("application:toggle-presentation-mode")
        assert all(ordinary < presenting for ordinary, presenting in zip(*sizes, strict=True))


def test_an_unsaved_edit_is_named_above_the_verdict(lab):
    lab.open(f"{PROJECT}.ipynb")
    lab.run("open")
    lab.run("show-repair").get_by_role("button", name="Hint 1").wait_for()
    for is_saved in (False, True):
        lab.command("docmanager:open", path=f"{PROJECT}/README.md")
        lab.page.locator(".jp-FileEditor .cm-content").click()
        lab.page.keyboard.type("x")
        if is_saved:
            lab.command("docmanager:save")
        lab.open(f"{PROJECT}.ipynb")
        warning = lab.cell("show-repair").get_by_text("not saved")
        warning.wait_for(state="hidden" if is_saved else "visible")
