"""The debugger in a real JupyterLab."""

import re

import nbformat
import pytest

from tests.browser.lab import browser, server
from tests.support import RURAL

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

MODULE = """\
import logging

RATES = {"food": 7}


class Cart:
    def __init__(self):
        self.items = []

    def add(self, kind, price):
        self.items.append(price + RATES[kind])
        logging.getLogger("shop").warning("added <b>%s</b>", kind)
"""
CELLS = {
    "shop": """\
from shop import Cart
import failuremap

def checkout(orders):
    cart = Cart()
    backup = cart.items
    total = 0
    for kind, price in orders:
        cart.add(kind, price)
        total += price
        print("so far", total)
    return total

shop = failuremap.debug(checkout, [("food", 1), ("food", 2), ("toys", 3)])
shop""",
    "again": "shop",
    "long": "def long():\n"
    + "".join(f"    n{line} = {line}\n" for line in range(60))
    + "    for n in range(30_000):\n        pass\n    return 'FINISHED'.lower()\n"
    + "failuremap.debug(long)",
    "pair": """\
import ipywidgets
from failuremap.debugger.recording.recorder import Recorder
from failuremap.debugger.viewer.content import Run
from failuremap.debugger.viewer.widget import Debugger

def run(title, test):
    source = f'''def top(xs):
    best = 0
    for x in xs:
        if {test}:
            best = x
    return best'''
    exec(compile(source, "top.py", "exec"), globals())
    events = []
    with Recorder({"top.py": source}, events.extend):
        result = top([1, -7, 3])
    return Run(title, events, f"returned `{result}`", pickable=title == "Broken")

picked, replace = ipywidgets.Label(), ipywidgets.Button(description="Replace")
pair = Debugger(
    run("Broken", "abs(x) > best"),
    run("Fixed", "x > best"),
    on_pick=lambda file, line: setattr(picked, "value", f"picked {file}:{line}"),
)
replace.on_click(lambda _: pair.show(run("Other", "x")))
ipywidgets.VBox([pair, picked, replace])""",
    "extension": "%load_ext failuremap\nimport asyncio",
    "magic": "%%failuremap\nwaited = await asyncio.sleep(0.01, 'for it')\nlater = waited * 2",
    "awaited": "async def slow():\n    return await asyncio.sleep(0, 7)\nfailuremap.debug(slow)",
    "lesson": f"failuremap.open_lesson({RURAL!r}).show.trace()",
    "spare": "",
}
CONTRAST = """node => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const paint = colour => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const linear = [...canvas.getImageData(0, 0, 1, 1).data].map(c => (c / 255) ** 2.2);
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
    };
    const layers = [];
    for (let at = node; at; at = at.parentElement) layers.unshift(getComputedStyle(at));
    const behind = layers.map(style => paint(style.backgroundColor)).at(-1);
    const ratio = paint(layers.at(-1).color) / behind;
    return Math.max(ratio, 1 / ratio);
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "shop.py").write_text(MODULE, encoding="utf-8")
    cells = [nbformat.v4.new_code_cell(source, id=name) for name, source in CELLS.items()]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "own.ipynb")
    return folder


@pytest.fixture(scope="module")
def lab(folder, tmp_path_factory):
    with server(folder, tmp_path_factory.mktemp("jupyter")) as url, browser(url) as lab:
        errors = []
        lab.page.on("pageerror", lambda error: errors.append(error.stack or ""))
        lab.open("own.ipynb")
        lab.run_all()
        lab.cell("pair").locator(".fmd").wait_for()
        yield lab
        assert not [error for error in errors if "blob:" in error]


class View:
    """A cell's debugger, at its first step and with the keyboard in it."""

    def __init__(self, lab, cell):
        self.page, self.cell = lab.page, lab.cell(cell)
        self.root = self.cell.locator(".fmd")
        self.root.get_by_role("button", name="Go to the start").focus()
        self.press("Home")
        self.status = self.root.get_by_role("status")
        self.current = self.root.locator(".fmd-line[aria-current]")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def line(self, text):
        return self.root.locator(".fmd-line", has_text=text).first

    def variable(self, name):
        named = self.page.locator(".fmd-name", has_text=re.compile(f"^{name}$"))
        return self.root.locator(".fmd-variable", has=named).first

    def current_line_is_in_view(self):
        line, listing = self.current.bounding_box(), self.root.get_by_label("Code").bounding_box()
        return 0 <= line["y"] - listing["y"] <= listing["height"] - line["height"]


def test_stepping_into_over_and_out_in_both_directions(lab):
    view = View(lab, "shop")
    for keys, line in [
        ("ArrowRight", "self.items = []"),
        ("Shift+O", "cart = Cart()"),
        ("Shift+ArrowRight", "backup = cart.items"),
        ("Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight ArrowRight", "self.items.append"),
        ("o o", "total += price"),
        ("Shift+ArrowLeft", "cart.add(kind, price)"),
        ("ArrowLeft", "for kind, price"),
    ]:
        view.press(keys)
        expect(view.current).to_contain_text(line)


def test_the_error_its_stack_and_the_call_tree(lab):
    view = View(lab, "shop")
    view.root.get_by_text("Go to the error").click()
    expect(view.status).to_have_text("Line 11 raises KeyError: 'toys'")
    expect(view.root.get_by_label("File")).to_have_value("shop.py")
    expect(view.variable("RATES")).to_contain_text("{'food': 7}")
    view.root.get_by_label("Stack").get_by_text("checkout").click()
    expect(view.current).to_contain_text("cart.add(kind, price)")
    expect(view.variable("total")).to_have_text("total3")
    view.root.locator(".fmd-call", has_text="Cart.add(kind='food', price=2) → None").click()
    expect(view.variable("price")).to_have_text("price2")


def test_a_line_goes_through_its_times_and_a_value_back_to_its_changes(lab):
    view = View(lab, "shop")
    view.line("so far").click()
    view.line("so far").click()
    expect(view.root.locator(".fmd-about")).to_have_text("Line 11 · time 2 of 2")
    expect(view.variable("total")).to_have_text("total3was 1")
    expect(view.variable("backup")).to_contain_text("same as cart.items")
    for value in (3, 1, 0):
        view.variable("total").click()
        expect(view.status).to_have_text(f"This line makes total {value}")
    view.press("End")
    view.variable("backup").click()
    expect(view.current).to_contain_text("self.items.append")
    expect(view.status).to_have_text("This line makes backup [8, 9]")


def test_output_is_text_and_leads_to_its_line(lab):
    view = View(lab, "shop")
    view.root.locator(".fmd-printed", has_text="added <b>food</b>").first.click()
    expect(view.current).to_contain_text("logging.getLogger")
    expect(view.root.locator(".fmd-printed:not(.fmd-later)")).to_have_count(0)
    view.press("ArrowRight")
    expect(view.root.locator(".fmd-printed:not(.fmd-later)")).to_have_count(1)


def test_the_keyboard_reaches_everything_and_nothing_else(lab):
    view = View(lab, "shop")
    state = """() => {
        const { widgets, activeCellIndex } = jupyterapp.shell.currentWidget.content;
        return [activeCellIndex, widgets.map(cell => cell.model.type)];
    }"""
    before = lab.page.evaluate(state)
    view.press("a b x m d d j k e")
    expect(view.status).to_contain_text("KeyError")
    view.press("u")
    expect(view.status).to_have_text("checkout is waiting at line 9 for a call to end.")
    view.root.get_by_label("Code").focus()
    view.press("PageUp PageUp " + "ArrowDown " * 9 + "Enter n")
    expect(view.root.locator(".fmd-about")).to_have_text("Line 10 · time 2 of 2")
    view.press("Tab Tab Tab PageUp ArrowDown Space ArrowDown Space")
    expect(view.variable("1")).to_contain_text("9")
    view.press("ArrowDown Enter")
    expect(view.status).to_have_text("This line makes cart.items[0] 8")
    view.press("?")
    expect(view.root.get_by_text("Go to the next exception")).to_be_visible()
    view.press("?")
    assert lab.page.evaluate(state) == before


def test_two_runs_differ_and_a_line_is_picked(lab):
    view = View(lab, "pair")
    view.press("ArrowRight ArrowRight")
    expect(view.status).to_have_text(["About to run line 4."] * 2)
    view.press("d")
    expect(view.status).to_have_text(["About to run line 5.", "About to run line 3."])
    view.press("ArrowRight")
    expect(view.variable("best")).to_contain_text("differs")
    view.line("abs(x)").click()
    view.root.get_by_role("button", name="Pick as faulty").click()
    expect(view.cell).to_contain_text("picked top.py:4")
    view.line("best = 0").click()
    view.press("ArrowDown f")
    expect(view.cell).to_contain_text("picked top.py:3")


@pytest.mark.parametrize(
    ("theme", "width"), [("Dark", 1024), ("Dark", 1366), ("Light", 1024), ("Light", 1366)]
)
def test_it_reads_well(lab, theme, width):
    lab.theme(theme)
    lab.page.set_viewport_size({"width": width, "height": 768})
    for cell in ("shop", "pair"):
        view = View(lab, cell)
        view.press("Shift+ArrowRight " * 5)
        parts = view.root.locator(".fmd-pane, .fmd-toolbar, .fmd-linebar, .fmd-pair")
        assert parts.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth + 1)")
        for name in ("status", "counter", "source", "gutter", "aside", "head", "primary", "name"):
            for part in view.root.locator(f".fmd-{name}:visible").all()[:6]:
                assert part.evaluate(CONTRAST) >= 4.5, name


def test_a_long_run_keeps_its_end_and_its_line_stays_in_view_at_any_font_size(lab):
    view = View(lab, "long")
    expect(view.root).to_contain_text("returned 'finished'")
    expect(view.root).to_contain_text("The first 10,000 steps are not kept")
    for keys in ("ArrowRight " * 20, "End"):
        view.press(keys)
        assert view.current_line_is_in_view()
    expect(view.root).to_contain_text("Step 50,063 of 50,063")
    height = view.current.bounding_box()["height"]
    lab.command("application:toggle-presentation-mode")
    lab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert view.current.bounding_box()["height"] > height * 1.15
    assert view.current_line_is_in_view()
    lab.command("application:toggle-presentation-mode")


def test_each_view_has_its_own_place_and_survives_a_reload_unsaved(lab, folder):
    View(lab, "shop").press("End")
    expect(View(lab, "again").status).to_have_text("About to run line 5.")
    expect(lab.cell("shop").get_by_role("status")).to_contain_text("KeyError")
    lab.command("docmanager:save")
    assert (folder / "own.ipynb").stat().st_size < 15_000
    lab.page.reload()
    lab.wait_for_kernel()
    lab.open("own.ipynb")
    view = View(lab, "shop")
    view.press("End")
    expect(view.status).to_contain_text("KeyError")


def test_a_cell_and_a_call_may_await_and_a_search_types_no_commands(lab):
    expect(View(lab, "awaited").root).to_contain_text("returned 7")
    view = View(lab, "magic")
    view.press("/ f o r Enter")
    expect(view.status).to_contain_text("waited")
    expect(view.current).to_contain_text("later = waited")


def test_a_new_run_replaces_the_old(lab):
    view = View(lab, "pair")
    view.cell.get_by_role("button", name="Replace").click()
    expect(view.root.locator(".fmd-title")).to_have_text(["Other returned 3"])


def test_in_a_lesson_the_line_is_clicked_and_a_missing_repair_shows_no_trace(lab):
    view = View(lab, "lesson")
    view.line("result.append(word)").click()
    view.root.get_by_role("button", name="Pick as faulty").click()
    expect(view.cell).to_contain_text("Yes: line 19", timeout=30_000)
    view.cell.get_by_role("combobox", name="Code").select_option(label="yours")
    expect(view.cell).to_contain_text("There is no repair yet", timeout=30_000)
    expect(view.root).to_have_count(0)


def test_an_interrupt_gives_the_steps_so_far_and_stepping_needs_no_kernel(lab):
    source = (
        "def spin():\n    print('spin' + 'ning', flush=True)\n    while True: pass\n"
        "failuremap.debug(spin)"
    )
    cell = lab.cell("spare")
    script = """source => {
        jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(source);
        jupyterapp.commands.execute("notebook:run-cell");
    }"""
    lab.page.evaluate(script, source)
    expect(cell).to_contain_text("spinning", timeout=30_000)
    lab.command("notebook:interrupt-kernel")
    view = View(lab, "spare")
    expect(view.root).to_contain_text("spin() was interrupted")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    view.root.get_by_text(re.compile("^Go to the (error|last step)")).click()
    expect(view.current).to_contain_text("while True")
