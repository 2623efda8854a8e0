"""Nothing is lost in the browser edition. A kernel is slow to start, so most tests do without."""

import json
import re
import time
import zipfile
from collections import Counter
from contextlib import contextmanager
from itertools import groupby

import pytest

from failuremap.browser.site.page import describe_edition
from failuremap.workbook.journal import Journal
from failuremap.workbook.project_folder import ProjectFolder
from failuremap.workbook.stamp import cells_digest
from tests.browser.lab import IS_SHOWN, Lab
from tests.browser.lite import ACCIDENTS, SUB_FOLDER, host, profile, publish, publish_copy, visit
from tests.support import cli, judge_of

pytestmark = pytest.mark.browser

FUNCTION, PROJECT, UNTOUCHED = "undeliverable-mail", "total-falls-short", "odd-knight-move"
NOTEBOOK = f"{FUNCTION}.ipynb"
DRIVE = "jupyterapp.serviceManager.contents.defaultDrive"
CURRENT = "jupyterapp.shell.currentWidget?.context"
IN_EVERY_KERNEL = """async code => {
    const sessions = [...jupyterapp.shell.widgets("main")].map(one => one.sessionContext?.session);
    await Promise.all(sessions.map(session => session?.kernel.requestExecute({code}).done));
}"""
CAN_STORE = f"""() => {DRIVE}.save("room.txt", {{format: "text", content: "x"}})
    .then(() => true, () => false)"""
HINTS = 10
RECORD_TOGETHER = f"""
from pathlib import Path
for n in range({HINTS}):
    lesson.history.record("hint", number=1, answer=str(n))
    while sum(len(p.read_bytes().splitlines()) > n for p in Path("progress").iterdir()) < 2:
        pass
"""
LATER = ("pytest", "numpy", "jedi", "tzdata", "files/wheels/")


def show(lab, path):
    lab.command("docmanager:open", path=path)
    lab.page.wait_for_function(IS_SHOWN, arg=path)
    return lab


def arrive(page, path):
    page.wait_for_selector("#jp-top-panel .fmk-download")
    # Until JupyterLite has opened the address's notebook, it may yet bring that to the front.
    page.wait_for_function("() => !location.search.includes('path=')")
    return show(Lab(page), path)


def tab(context, url, path=NOTEBOOK):
    """A tab in which no kernel ever starts."""
    page = context.new_page()
    page.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
    page.goto(f"{url}lab/index.html?path={path}")
    return arrive(page, path)


def type_repair(lab, text):
    lab.type_in(lab.cell("repair"), text)
    lab.page.wait_for_function(f"() => !{CURRENT}.model.dirty")


def text_of(lab):
    return lab.page.evaluate(f"{CURRENT}.model.toString()")


def wait_for_text(lab, text):
    lab.page.wait_for_function(f"text => {CURRENT}.model.toString().includes(text)", arg=text)


def stored(lab):
    return lab.page.evaluate(f"async () => (await {DRIVE}.storage).keys()")


def content(lab, path):
    script = f"async path => (await {DRIVE}.get(path, {{content: true, format: 'text'}})).content"
    return lab.page.evaluate(script, path)


def download(lab, folder, name):
    lab.page.locator("#jp-top-panel").get_by_text("Download my work").click()
    lab.page.get_by_label("Your name").fill(name)
    with lab.page.expect_download() as coming:
        lab.page.keyboard.press("Enter")
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def upload(lab, path, answer):
    lab.page.locator(".fmk-buttons input").set_input_files(path)
    lab.page.get_by_text(answer).wait_for()


def publish_new_edition(site):
    for lesson in (FUNCTION, UNTOUCHED):
        path = site / "files" / f"{lesson}.ipynb"
        notebook = json.loads(path.read_bytes())
        notebook["cells"][0]["source"] = "# Second edition"
        stamp = notebook["metadata"]["failuremap"]
        stamp.update(edition="second", cells=cells_digest(notebook["cells"]))
        path.write_text(json.dumps(notebook), encoding="utf-8")
    describe_edition(site)


def test_typing_outlives_a_reload_a_closed_tab_and_a_new_edition(own_site):
    with host(own_site) as server, profile() as context:
        lab = tab(context, server.url, f"{UNTOUCHED}.ipynb")
        lab.command("notebook:clear-all-cell-outputs")
        lab.command("docmanager:save")
        type_repair(show(lab, NOTEBOOK), "# before the reload")
        lab.page.reload()
        assert "# before the reload" in text_of(lab := arrive(lab.page, NOTEBOOK))
        type_repair(lab, "# before closing")
        assert stored(lab) == [NOTEBOOK]
        lab.page.close()
        publish_new_edition(own_site)
        lab = tab(context, server.url)
        assert "# before closing" in text_of(lab) and "Second edition" not in text_of(lab)
        assert "Second edition" in text_of(show(lab, f"{UNTOUCHED}.ipynb"))


def test_a_new_edition_arrives_whole_though_the_host_calls_it_unchanged(own_site):
    scripts = ["failuremap/page.js", "keeping/drive.js", "lab/index.html"]
    has_arrived = "way => window.renewed?.[way] && navigator.serviceWorker.controller"
    with host(own_site) as server, profile() as context:
        lab = tab(context, server.url)
        type_repair(lab, "# mine")
        lab.page.wait_for_function("() => navigator.serviceWorker.controller")
        for way_back in ("new tab", "reload", "hard reload"):
            publish_copy(own_site, NOTEBOOK, f"{way_back}.ipynb")
            for name in scripts:
                mark = f"\n((window.renewed ??= {{}})['{way_back}'] ??= []).push('{name}');\n"
                addition = f"<script>{mark}</script>" if name.endswith(".html") else mark
                publish(own_site, name, (own_site / name).read_bytes() + addition.encode())
            server.sent.clear()
            if way_back == "new tab":
                lab.page.close()
                lab = tab(context, server.url)
            elif way_back == "reload":
                lab.page.reload()
            else:
                context.new_cdp_session(lab.page).send("Page.reload", {"ignoreCache": True})
            lab.page.wait_for_function(has_arrived, arg=way_back)
            assert "# mine" in text_of(arrive(lab.page, NOTEBOOK))
            assert sorted(lab.page.evaluate("renewed")[way_back]) == scripts
            assert "open_lesson" in text_of(show(lab, f"{way_back}.ipynb"))
            if way_back != "hard reload":
                assert sum(size for _, size in server.sent) < 2e6, "Hashed files came again."


def test_a_projects_links_need_no_kernel_and_its_saved_verdict_is_not_the_learners(site, tmp_path):
    family, notebook = judge_of(PROJECT).family, f"{PROJECT}.ipynb"
    file = f"{PROJECT}/ledger/books.py"

    def follow_link(lab):
        lab.cell("about-explore").get_by_role("link", name="books.py", exact=True).click()
        lab.page.wait_for_function(f"() => {CURRENT}?.path === '{file}' && {CURRENT}.isReady")
        return text_of(lab)

    with host(site) as server, profile() as context:
        lab = tab(context, server.url, notebook)
        lab.cell("show-repair").get_by_text("not attempted").wait_for()
        assert stored(lab) == []
        assert follow_link(lab) == family.starter.files["ledger/books.py"]
        with zipfile.ZipFile(download(lab, tmp_path, "given")) as zipped:
            zipped.extractall(tmp_path / "given")
        assert ProjectFolder(family, tmp_path / "given").update() == "current"
        lab.edit_file("# mine")
        lab.page.wait_for_function(f"() => !{CURRENT}.model.dirty")
        lab.page.close()
        lab = tab(context, server.url, notebook)
        verdict = lab.cell("show-repair")
        verdict.get_by_text("saved in this browser").wait_for()
        assert "not attempted" not in verdict.inner_text()
        lab.command("docmanager:save")
        assert notebook not in stored(lab)
        assert follow_link(lab) == "# mine"


def test_two_tabs_follow_each_other_and_a_clash_keeps_both_versions(site):
    with host(site) as server, profile() as context:
        first, second = tab(context, server.url), tab(context, server.url)
        type_repair(first, "# from the first")
        wait_for_text(second, "# from the first")
        # Neither tab can save while this lock is held, so both have an edit when it ends.
        hold = "name => new Promise(held => navigator.locks.request(name, () => {"
        hold += "held(); return new Promise(end => window.release = end); }))"
        first.page.evaluate(hold, f"failuremap {server.url}")
        for lab, text in ((first, "# mine"), (second, "# yours")):
            lab.type_in(lab.cell("repair"), text)
        first.page.evaluate("release()")
        for lab in (first, second):
            lab.page.wait_for_function(f"() => !{CURRENT}.model.dirty")
        kept = [content(first, path) for path in stored(first) if path.endswith(".ipynb")]
        assert sorted(re.findall(r"# mine|# yours", "".join(kept))) == ["# mine", "# yours"]


def work_in_two_notebooks(lab):
    """Both kernels record at once, and then each lesson is solved without saving."""
    for lesson in (FUNCTION, PROJECT):
        show(lab, f"{lesson}.ipynb")
    for lesson in (FUNCTION, PROJECT):
        lab.open(f"{lesson}.ipynb")
        lab.run("open")
    lab.page.evaluate(IN_EVERY_KERNEL, RECORD_TOGETHER)
    fixed = (family := judge_of(PROJECT).family).versions["fixed"]
    for name in fixed.files_unlike(family.starter):
        show(lab, f"{PROJECT}/{name}").edit_file(fixed.files[name])
    show(lab, f"{PROJECT}.ipynb").run("show-repair").get_by_text("Passed.").first.wait_for()
    repair = judge_of(FUNCTION).family.programs["fixed"]
    show(lab, NOTEBOOK).run("repair", repair).get_by_text("Passed.").first.wait_for()


def pass_after_accidents(lab):
    """Chromium's stack is unlike Node's. This is here only to share a kernel."""
    for explanation, source in ACCIDENTS.items():
        lab.run("repair", source).get_by_text(explanation).first.wait_for()
    repair = judge_of(FUNCTION).family.programs["fixed"]
    lab.run("repair", repair).get_by_text("Passed.").first.wait_for()


def check_grades_and_local_restore(zipped, folder):
    lessons = [word for name in (FUNCTION, PROJECT, UNTOUCHED) for word in ("--lessons", name)]
    rows = map(json.loads, cli("grade", zipped, *lessons, "--json").stdout.splitlines())
    assert [(row["learner"], row["status"]) for row in rows] == [
        ("Zoë Ash", status) for status in ("passed", "passed", "not attempted")
    ]
    assert cli("restore", zipped, folder).exit_code == 0
    events = Journal(folder).read().events
    assert Counter(event.event for event in events) == {"hint": 2 * HINTS, "verdict": 2}
    turns = list(groupby(event.lesson for event in events if event.event == "hint"))
    assert len(turns) > 3, "The kernels did not write at once."
    assert (
        json.loads((folder / NOTEBOOK).read_bytes())["metadata"]["kernelspec"]["name"] == "python3"
    )


def restore_and_take_the_newer_version(lab, zipped):
    upload(lab, zipped, f"Restored {NOTEBOOK}, {PROJECT}/")
    lab.page.get_by_text("2 of 30 solved on the path").wait_for()
    upload(lab, zipped, "is here already")
    lab.page.get_by_text("There is a newer version of").wait_for()
    mine = content(lab, NOTEBOOK)
    lab.page.get_by_role("button", name="Start afresh").click()
    lab.page.get_by_text("There is a newer version of").wait_for(state="detached")
    assert "Second edition" in content(lab, NOTEBOOK)
    assert [content(lab, name) for name in stored(lab) if name.startswith("backups/")] == [mine]


def test_work_is_downloaded_graded_and_restored_over_a_new_edition(own_site, tmp_path):
    with host(own_site) as server:
        with profile() as context:
            lab = Lab(context.new_page())
            lab.page.goto(f"{server.url}lab/index.html?path={NOTEBOOK}")
            lab.page.get_by_text("Python is starting").wait_for()
            lab.page.get_by_text("Python is ready. Run the cells").wait_for()
            lab.run_all()
            assert not [path for path, _ in server.sent if any(name in path for name in LATER)]
            work_in_two_notebooks(lab)
            assert f"{PROJECT}.ipynb" not in stored(lab)
            zipped = download(lab, tmp_path, "Zoë Ash")
            pass_after_accidents(lab)
        check_grades_and_local_restore(zipped, tmp_path / "local")
        publish_new_edition(own_site)
        with profile() as context:
            lab = visit(context, server.url)
            lab.page.get_by_text("This lesson needs git").first.wait_for()
            restore_and_take_the_newer_version(lab, zipped)


@contextmanager
def full_storage(lab, url):
    origin, tools = url.removesuffix(SUB_FOLDER), lab.page.context.new_cdp_session(lab.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium remembers for half a minute that it had room.
    while lab.page.evaluate(CAN_STORE):
        time.sleep(0.5)
    yield
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})


def output_of(lab, source):
    return lab.run("explore", source).locator(".jp-OutputArea").inner_text()


def test_a_full_storage_hangs_no_kernel_and_loses_no_work(site, tmp_path):
    fixed = (family := judge_of(PROJECT).family).versions["fixed"]
    (name,) = fixed.files_unlike(family.starter)
    file, notebook = f"{PROJECT}/{name}", f"{PROJECT}.ipynb"
    reset = "from failuremap.workbook.backups import reset_project\n"
    reset += "print(reset_project(lesson.folder, lesson.family).name)"
    with host(site) as server, profile() as context:
        lab = visit(context, server.url, notebook)
        lab.run("open")
        assert "OSError" in output_of(lab, "import os; os.mkdir('backups'); open('100%', 'w')")
        show(lab, file).edit_file(fixed.files[name])
        lab.page.wait_for_function(f"() => !{CURRENT}.model.dirty")
        show(lab, notebook)
        with full_storage(lab, server.url):
            assert "import" in text_of(show(lab, f"{PROJECT}/ledger/__init__.py"))
            show(lab, notebook)
            assert "No space left" in output_of(lab, "open('notes.txt', 'w')")
            lab.page.get_by_text("storage is full").first.wait_for()
            verdict = lab.run("show-repair")
            verdict.get_by_text("Passed.").first.wait_for()
            verdict.get_by_text("Progress not saved").first.wait_for()
            assert "backups: No space left" in output_of(lab, reset + "  # typed when full")
            with zipfile.ZipFile(download(lab, tmp_path, "full")) as zipped:
                assert zipped.read(file).decode() == fixed.files[name]
                assert b"typed when full" in zipped.read(notebook)
        backup = output_of(lab, reset).strip()
        assert content(lab, f"backups/{backup}/{name}") == fixed.files[name]
        assert content(lab, file) == family.starter.files[name]


MOVE_WITH_ROOM_FOR = f"""async room => {{
    const storage = await {DRIVE}.storage, setItem = storage.setItem;
    storage.setItem = (...item) =>
        room-- > 0 ? setItem.apply(storage, item) : Promise.reject(new Error("Full"));
    await {DRIVE}.rename("mine", "moved").catch(() => null);
    storage.setItem = setItem;
}}"""


def test_a_folder_moves_whole_or_not_at_all(site):
    save = f"([path, model]) => {DRIVE}.save(path, model).then(() => null)"
    with host(site) as server, profile() as context:
        lab = tab(context, server.url)
        for folder in ("mine", "mine/inner"):
            lab.page.evaluate(save, [folder, {"type": "directory", "format": "json"}])
            lab.page.evaluate(save, [f"{folder}/a.py", {"format": "text", "content": folder}])
        before = stored(lab)
        lab.page.evaluate(MOVE_WITH_ROOM_FOR, 2)
        assert stored(lab) == before
        lab.page.evaluate(MOVE_WITH_ROOM_FOR, 4)
        assert stored(lab) == [path.replace("mine", "moved") for path in before]
        assert content(lab, "moved/inner/a.py") == "mine/inner"
