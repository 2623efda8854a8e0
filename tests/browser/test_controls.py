"""Every control of every step is pressed, by the same tests, in JupyterLab and on the site."""

import re
from contextlib import contextmanager

import pytest

from failuremap.steps import STEPS
from tests.browser.lab import browser, server
from tests.browser.lite import SUB_FOLDER, host, profile, visit
from tests.support import RURAL, judge_of

pytestmark = pytest.mark.browser

PROJECT, LIBRARY = "cox-pays-double", "switch-never-syncs"
# For the steps that those lack.
PROFILE, BISECT = "newsletter-takes-all-night", "night-ends-early"
HYPOTHESIS, INVARIANT = "we-had-no-pie", "twice-the-cables"
PROGRAMS = judge_of(RURAL).family.programs
NOISY = "def solve(line):\n    print('costs $5 and $6')\n    raise KeyError('on purpose')"
NOTE_USE = """() => ["click", "input"].forEach(type => document.addEventListener(
    type, ({ target }) => target.closest(".fmf-row > *")?.toggleAttribute("data-used", true), true
))"""


class View:
    """A cell's output. A control that the page does not show cannot be used."""

    def __init__(self, cell):
        self.root = cell.locator(".jp-OutputArea").first

    def shows(self, text):
        self.root.get_by_text(text).filter(visible=True).first.wait_for()

    def lacks(self, text):
        self.root.get_by_text(text).filter(visible=True).first.wait_for(state="detached")

    def control(self, role, label):
        return self.root.get_by_role(role, name=label).first

    def press(self, label, then):
        self.control("button", label).click()
        self.shows(then)

    def fill(self, label, text):
        self.control("textbox", label).fill(text)

    def choose(self, label, option):
        """By the option's label or its place."""
        how = {"index" if isinstance(option, int) else "label": option}
        self.control("combobox", label).select_option(**how)
        self.wait_for_answer()

    def tick(self, label):
        self.root.locator(".fmf-chip", has_text=label).click()
        self.wait_for_answer()

    def wait_for_answer(self):
        self.root.locator(".fmf-busy").first.wait_for(state="detached")


@contextmanager
def every_control(cell):
    """Fails if a control was left out, even one in a part that never came into view."""
    yield (view := View(cell))
    view.wait_for_answer()
    assert "That did not work" not in view.root.inner_text()
    unused = view.root.locator(".fmf-row > :not([hidden], [data-used])")
    assert unused.all_text_contents() == []


def predict(lab):
    with every_control(lab.cell("show-predict")) as view:
        view.fill("It returns", "RR 2 BOX 11")
        view.press("Run it", "Well predicted")


def break_it(lab):
    with every_control(lab.cell("show-break")) as view:
        view.fill("Input", "solve('RR456 BOX 9')")
        view.fill("Right result", "RR 456 BOX 9")
        view.press("Try to break it", "You broke it")


def trace(lab):
    with every_control(lab.cell("show-trace")) as view:
        place = view.root.locator(".fmd").get_by_role("status").first
        places = set()
        for button in view.root.locator(".fmd button:visible").element_handles():
            if button.is_visible() and button.is_enabled() and "faulty" not in button.inner_text():
                button.click()
                places.add(place.inner_text())
        assert len(places) > 1
        view.root.locator(".fmd-line", has_text="result.append(word)").first.click()
        view.press("Pick as faulty", "Yes: line")
        view.fill("Input", "solve('RR77')")
        view.press("Trace", "Broken: solve('RR77')")
        view.choose("Code", "attempt")
        view.shows("Attempt: solve('RR77')")
        view.choose("Beside a passing input", 1)
        view.root.locator(".fmd").get_by_text("Attempt: solve(").nth(1).wait_for()


def review(lab):
    with every_control(lab.cell("show-review")) as view:
        view.lacks("word[3:]")
        view.press("Show the patch", "word[3:]")
        view.fill("Input", "solve('RR5')")
        view.tick("Reject")
        view.press("Submit", "leaves failing")


def reveal(lab):
    view = View(lab.cell("show-compare"))
    view.lacks('["RR", word[2:]]')
    view.press("Show the fixed code", '["RR", word[2:]]')


def repair_in_a_cell(lab):
    View(lab.cell("repair")).shows("not attempted")
    verdict = View(lab.run("repair", NOISY))
    verdict.shows("costs $5 and $6")
    verdict.shows("line 3, in solve")
    # Without a `solve`, only the tag that JupyterLab sends can tell which cell is meant.
    View(lab.run("repair", "x = 1")).shows("no function named solve")
    View(lab.run("repair", PROGRAMS["attempt"])).shows("Not yet.")
    View(lab.run("repair", PROGRAMS["fixed"])).shows("Passed.")
    with every_control(lab.cell("show-repair")) as view:
        for number in (1, 2, 3):
            view.press(f"Hint {number}", f"Hint {number}.")
        view.press("Earlier drafts", "paste it into the repair cell")
        view.choose("Checked repair", 0)
        view.press("Copy the code", "Copied.")
    assert (
        lab.page.evaluate("navigator.clipboard.readText()").strip() == PROGRAMS["attempt"].strip()
    )


def compare(lab):
    with every_control(lab.cell("show-compare")) as view:
        view.shows("Yours 7/7")
        view.choose("Checks", "Variant 3")
        view.shows("solve('RR43 BOX 3')")
        view.shows("more lines")
        view.tick("Every line")
        view.lacks("more lines")
        for name in ("Broken", "Attempt", "Fixed", "Yours"):
            view.tick(name)
        view.shows("Choose a version")
        view.tick("Broken")
        view.tick("Yours")
        view.fill("Or an input", "solve('rr9 rr88')")
        view.press("Run all on it", "'RR9 RR88'")
        view.choose("Step through", "Attempt")
        view.choose("beside", "Yours")
        view.choose("on the check", 0)
        view.control("button", "Go to the first difference").click()
        view.root.locator(".fmd").get_by_text("'RR 9 RR 88'").first.wait_for()


def guard(lab):
    with every_control(lab.run("show-guard", "lesson.show.guard([('RR12', 'RR 12')])")) as view:
        view.press("Show one that they miss", "would let this change")
        view.press("Save as a pytest file", "test_undeliverable_mail.py")
    View(lab.run("show-report", "!pytest -q test_undeliverable_mail.py")).shows("1 passed")


def debrief_and_map(lab):
    with every_control(lab.cell("show-debrief")) as view:
        view.press("Show the debrief", "The cause")
    lab.cell("back").get_by_role("link", name="Back to the map").click()
    lab.wait_for("00-start.ipynb")
    view, family = View(lab.run("map")), judge_of(RURAL).family
    view.shows("1 of 30 solved")
    view.choose("Track", "Projects")
    view.lacks(family.title)
    view.choose("Track", "All")
    view.choose("Show", 1)
    view.choose("Show", "All")
    view.tick("Kinds and skills")
    view.shows(family.kind)
    view.fill("Search", "no such lesson")
    view.lacks(family.title)


def edit(lab, lesson, file, text):
    lab.cell("about-explore").locator(f"a[href*='{lesson}/{file}']").first.click()
    lab.wait_for(f"{lesson}/{file}")
    lab.edit_file(text)
    lab.command("docmanager:save")
    lab.command("application:close")
    lab.open(f"{lesson}.ipynb")


def change_to(lab, lesson, role):
    versions = judge_of(lesson).family.versions
    for file in versions["fixed"].files_unlike(versions["broken"]):
        edit(lab, lesson, file, versions[role].files[file])


def review_patches(view):
    view.lacks("Patch A.")
    view.press("Show the patches", "Patch A.")
    for name in "ABC":
        view.control("textbox", f"Python for {name}").press_sequentially(" ")
        answers = set()
        for decision in ("Approve", "Reject"):
            view.control("button", f"{decision} {name}").click()
            view.wait_for_answer()
            answers.add(view.root.inner_text())
        assert len(answers) == 2


def step_of(lab, lesson, call):
    """In the open notebook, as a kernel is slow to start."""
    lab.run("open", f"from failuremap import open_lesson\nlesson = open_lesson('{lesson}')")
    return every_control(lab.run("show-report", call))


def test_these_lessons_have_every_step():
    lessons = (RURAL, PROJECT, PROFILE, BISECT, HYPOTHESIS, INVARIANT)
    assert {step for lesson in lessons for step in judge_of(lesson).family.steps} == {*STEPS}


class EveryControl:
    """xdist's `loadscope` gives each subclass to a worker."""

    @pytest.fixture
    def lab(self, opened):
        opened.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        opened.page.evaluate(NOTE_USE)
        yield opened
        opened.close_all()

    def test_a_function(self, lab):
        lab.open(f"{RURAL}.ipynb")
        lab.run_all()
        for step in (predict, break_it, trace, review, reveal, repair_in_a_cell, compare, guard):
            step(lab)
        debrief_and_map(lab)

    def test_a_project(self, lab):
        lab.open(f"{PROJECT}.ipynb")
        lab.run("open")
        before = View(lab.run("explore")).root.inner_text()
        with every_control(lab.run("show-reduce")) as view:
            view.fill("Keep lines", "1, 34, 97, 119")
            view.press("Try them", "What is special here?")
        View(lab.run("show-repair")).shows("Repair not attempted")
        change_to(lab, PROJECT, "fixed")
        View(lab.run("show-repair")).shows("Passed.")
        assert View(lab.run("explore")).root.inner_text() != before

        # Only a hidden test looks at this message.
        errors = judge_of(PROJECT).family.starter.files["ledger/errors.py"]
        edit(lab, PROJECT, "ledger/errors.py", errors.replace('{text}"', '{text}!"'))
        view = View(lab.run("show-repair"))
        view.press("Step through this test", "Yours: ")
        view = View(lab.run("show-compare"))
        view.shows("ledger/errors.py")
        view.choose("File", "ledger/money.py")
        view.lacks("ledger/errors.py")

    def test_a_library(self, lab):
        lab.open(f"{LIBRARY}.ipynb")
        lab.run("open")
        change_to(lab, LIBRARY, "fixed")
        View(lab.run("show-repair")).shows("Passed.")
        change_to(lab, LIBRARY, "broken")
        view = View(lab.run("show-repair"))
        view.control("button", "Earlier drafts").click()
        view.press("Bring back these files", "The files are back")
        View(lab.run("show-repair")).shows("Passed.")

        view = View(lab.run("show-compare"))
        view.fill("Or Python", "import jsonpatch")
        box = view.control("textbox", "Or Python")
        box.press("Enter")
        box.press_sequentially("jsonpatch.make_patch({'a': 0}, {'b': False}).apply({'a': 0})")
        box.press("Shift+Enter")
        view.shows("Attempt 0/1")
        view.shows("Yours 1/1")

    def test_the_rarer_steps(self, lab):
        lab.open(f"{HYPOTHESIS}.ipynb")
        with step_of(lab, HYPOTHESIS, "lesson.show.hypothesis()") as view:
            view.choose("Probe", 1)
            view.fill("I predict", "77")
            view.press("Run it", "You predicted")
            view.choose("Explanation", "B")
            view.control("button", "Rule it out").click()
            view.shows(re.compile("B is ruled out|rules B out"))
        answer = judge_of(INVARIANT).family.tables["invariant"].answer
        with step_of(lab, INVARIANT, f"{answer}\nlesson.show.invariant(holds)") as view:
            view.shows("catches the bug")
        with step_of(lab, PROFILE, "lesson.show.profile()") as view:
            view.fill("At fault", "Backlog._tidy")
            view.press("Name it", "Yes: Backlog._tidy")
            view.press("Profile my repair", "no repair yet")
        with step_of(lab, PROFILE, "lesson.show.patches()") as view:
            review_patches(view)
        self.bisect(lab)


class TestInJupyterLab(EveryControl):
    @pytest.fixture(scope="class")
    @staticmethod
    def opened(tmp_path_factory):
        scratch = tmp_path_factory.mktemp("lab")
        with server(scratch / "workbook", scratch) as url, browser(url) as lab:
            yield lab

    def bisect(self, lab):
        with step_of(lab, BISECT, "lesson.show.bisect()") as view:
            view.press("Run git bisect", "passes on the newest commit")
            newest = re.search(r"(\w+) \(bad\)", view.root.locator("summary").first.inner_text())
            view.fill("First bad commit", newest[1])
            view.press("Name it", "The bug came before")


class TestOnTheSite(EveryControl):
    @pytest.fixture(scope="class")
    @staticmethod
    def opened(site):
        requested = []
        with host(site) as served, profile() as context:
            context.on("request", lambda request: requested.append(request.url))
            yield visit(context, served.url)
        assert any("python_stdlib" in url for url in requested), "Workers' requests went unseen."
        ours = served.url.removesuffix(SUB_FOLDER) + "/", "blob:", "data:"
        assert [url for url in requested if not url.startswith(ours)] == []

    def bisect(self, lab):
        View(lab.run("open", f"open_lesson('{BISECT}')")).shows("needs git")
