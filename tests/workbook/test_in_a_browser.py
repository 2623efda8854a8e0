"""What the map and a lesson say in a browser. tests/browser/test_storage.py has the real one."""

import json

import pytest

from failuremap import course_map
from failuremap.browser import storage
from failuremap.browser.backend import BrowserBackend
from failuremap.browser.lessons import why_not_in_browser
from failuremap.browser.updates import has_newer_version, refresh_unedited_project, start_afresh
from failuremap.core.backend import Backend, backend
from failuremap.core.text import digest
from failuremap.course.index import course
from failuremap.views.links import Links
from failuremap.views.map import drawing
from failuremap.views.map.entries import entries_of
from failuremap.workbook.folder import Workbook
from failuremap.workbook.notebook_index import NotebookIndex
from failuremap.workbook.progress import LessonProgress, next_up
from failuremap.workbook.stamp import copy_at
from tests.progress.learner import files_in, write_repair
from tests.workbook.making import PRICES, PROJECT, workbook


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(backend(), "__class__", BrowserBackend)
    monkeypatch.setattr(BrowserBackend, "runner", Backend.runner)
    monkeypatch.setattr(storage, "_forgetter", lambda: lambda: None)
    return workbook(tmp_path)


def as_the_page_says(folder, edition, stored):
    served = {"alpha.ipynb": {"lesson": "alpha", "edition": edition}}
    told = {"served": served, "stored": stored, "changes": 0}
    (folder / storage.SUMMARY).write_text(json.dumps(told), encoding="utf-8")
    return NotebookIndex(folder), storage.read_storage(folder)


def test_only_a_stored_notebook_of_another_edition_has_a_newer_version(folder):
    alpha, mine = Workbook(folder).find("alpha"), copy_at(folder / "alpha.ipynb").edition
    assert has_newer_version(*as_the_page_says(folder, "second", ["alpha.ipynb"]), alpha)
    assert not has_newer_version(*as_the_page_says(folder, mine, ["alpha.ipynb"]), alpha)
    assert not has_newer_version(*as_the_page_says(folder, "second", []), alpha)


def test_a_renamed_notebook_counts_though_the_sites_copy_shows_again(folder):
    alpha = Workbook(folder).find("alpha")
    (folder / "mine.ipynb").write_bytes((folder / "alpha.ipynb").read_bytes())
    write_repair(folder / "mine.ipynb")
    mine = (folder / "mine.ipynb").read_bytes()
    found, told = as_the_page_says(folder, "second", ["mine.ipynb"])
    assert found.notebook_of(alpha).name == "mine.ipynb" and has_newer_version(found, told, alpha)
    assert [path.read_bytes() for path in start_afresh(folder, alpha)] == [mine]
    assert not (folder / "mine.ipynb").exists()


@pytest.mark.parametrize("is_edited", [True, False])
def test_a_project_of_another_edition_is_kept_whole_or_refreshed_whole(folder, is_edited):
    current, manifest = files_in(folder / PROJECT), folder / PROJECT / ".failuremap.json"
    given = json.loads(manifest.read_bytes())
    given["files"]["shop/till.py"] = digest("# first edition\n")
    manifest.write_text(json.dumps(given), encoding="utf-8")
    (folder / PROJECT / "shop" / "till.py").write_bytes(b"# first edition\n")
    if is_edited:
        (folder / PRICES).write_bytes(b"# mine\n")
    before = files_in(folder / PROJECT)
    told = as_the_page_says(folder, "", list(files_in(folder)))
    family = Workbook(folder).find(PROJECT)
    assert has_newer_version(*told, family) == is_edited
    assert files_in(folder / PROJECT) == before
    refresh_unedited_project(*told, family)
    assert files_in(folder / PROJECT) == (before if is_edited else current)


def test_the_maps_static_form_is_the_same_in_a_browser(folder):
    local = course_map(folder)
    as_the_page_says(folder, "second", ["alpha.ipynb"])
    in_browser = course_map(folder)
    assert len(in_browser.children) == len(local.children) + 1
    for form in ("text/html", "text/plain"):
        assert in_browser._repr_mimebundle_()[form] == local._repr_mimebundle_()[form]


@pytest.mark.parametrize("in_browser", [True, False])
def test_a_lesson_that_cannot_run_says_why_and_is_skipped(tmp_path, monkeypatch, in_browser):
    monkeypatch.setattr(backend(), "__class__", BrowserBackend if in_browser else Backend)
    families = [next(f for f in course() if "bisect" in f.steps), course()[0]]
    standings = [LessonProgress(family) for family in families]
    assert next_up(standings).family is families[in_browser]
    entries = entries_of(standings, families)
    chart = drawing.chart(entries, entries, Links(tmp_path), False)
    assert (why_not_in_browser(families[0]) in chart) == ("run.py start" in chart) == in_browser
