"""The browser edition, from a sub-folder of a plain host, as a learner meets it."""

import re
from urllib.parse import urlsplit

import pytest

from tests.browser.lite import host, profile, visit
from tests.support import RURAL, judge_of

pytestmark = pytest.mark.browser

PROJECT, LIBRARY = "total-falls-short", "switch-never-syncs"
LATER = ("pytest", "numpy", "jedi", "tzdata")


def repair_files(lab, lesson):
    versions = judge_of(lesson).family.versions
    lab.run("open")
    lab.run("show-repair").get_by_text("Repair not attempted").wait_for()
    for file in versions["fixed"].files_unlike(versions["broken"]):
        lab.command("docmanager:open", path=f"{lesson}/{file}")
        lab.page.locator(".jp-FileEditor:visible .cm-content").click()
        lab.page.keyboard.press("ControlOrMeta+a")
        lab.page.keyboard.insert_text(versions["fixed"].files[file])
        lab.command("docmanager:save")
    lab.open(f"{lesson}.ipynb")
    lab.run("show-repair").get_by_text("Passed.").wait_for()


def test_a_learner_follows_the_link_and_finishes_a_function_and_a_project(site):
    requested = []
    with host(site) as server, profile() as context:
        context.on("request", lambda request: requested.append(request.url))
        lab = visit(context, server.url)
        lab.cell("map").get_by_role("link", name="One mailbox").first.click()
        lab.page.get_by_text("Python is starting").wait_for()
        lab.page.get_by_text("Python is ready. Run the cells").wait_for()
        lab.wait_for(f"{RURAL}.ipynb")
        lab.run_all()
        lab.cell("show-repair").get_by_role("button", name="Hint").wait_for()
        programs = judge_of(RURAL).family.programs
        lab.run("repair", programs["attempt"]).get_by_text("Not yet.").wait_for()
        lab.run("repair", programs["fixed"]).get_by_text("Passed.").wait_for()
        fetched = [path for path, _ in server.sent]
        assert not [p for p in fetched if p.endswith(".whl") or any(n in p for n in LATER)]

        lab.open(f"{PROJECT}.ipynb")
        repair_files(lab, PROJECT)

        lab.open("00-start.ipynb")
        lab.run("map").get_by_text("2 of").first.wait_for()

    assert any("python_stdlib" in url for url in requested), "Workers' requests went unseen."
    hosts = {urlsplit(url).netloc for url in requested if not url.startswith(("blob:", "data:"))}
    assert hosts == {urlsplit(server.url).netloc}


def test_a_library_is_repaired_from_the_sites_own_wheels(site):
    with host(site) as server, profile() as context:
        repair_files(visit(context, server.url, f"{LIBRARY}.ipynb"), LIBRARY)
        assert [path for path, _ in server.sent if path.startswith("files/wheels/")]


def test_a_download_that_fails_is_told(site):
    with host(site) as server, profile() as context:
        server.withheld = "pyodide.asm"
        page = context.new_page()
        page.goto(server.url)
        page.get_by_text("Python could not start. Check your connection").wait_for()


def test_blocked_service_workers_and_opening_as_a_file_are_explained(site):
    with host(site) as server, profile(service_workers="block") as context:
        page = context.new_page()
        page.goto(server.url)
        page.get_by_role("alert").get_by_text("needs a service worker").wait_for()
        page.goto((site / "index.html").as_uri())
        page.get_by_role("alert").get_by_text("cannot be opened as a file").wait_for()


def test_all_that_is_shipped_has_its_licence(site):
    page = (site / "licences.html").read_text(encoding="utf-8")
    for file in (site / "files" / "wheels").iterdir():
        name, version = re.match(r"(.+?)-(\d+(?:\.\d+)*)", file.name).groups()
        assert f"<summary>{name.replace('-', '_')} {version}</summary>" in page
    for name in ("Pyodide", "fflate", "ipython", "numpy", "@jupyterlab/application"):
        assert f"<summary>{name} " in page
    assert "names no licence" not in page
