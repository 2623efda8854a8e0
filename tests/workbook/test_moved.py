"""Notebooks that were renamed or moved, and built ones that someone has worked in."""

import re
import shutil

import nbformat
import pytest

import failuremap
from failuremap.notebook import shipped
from failuremap.notebook.compose import lesson_notebook
from failuremap.notebook.install import update_folder
from failuremap.workbook.folder import SETTINGS_FILE, START_PAGE, Workbook
from failuremap.workbook.notebook_index import NotebookIndex, workbook_around
from tests.progress.learner import (
    RIGHT,
    cell,
    editing,
    files_in,
    lesson_in,
    replace_in,
    run_all,
    tiny_course,
    write_repair,
)
from tests.support import cli
from tests.views.user import User


@pytest.fixture
def folder(tmp_path):
    made = tiny_course(tmp_path / "č”🙂 folder")
    update_folder(made)
    return made


def move(folder, old, new):
    (folder / new).parent.mkdir(parents=True, exist_ok=True)
    return (folder / old).rename(folder / new)


def links(html):
    return re.findall(r'href="([^"]+)"', html)


def test_continue_and_back_find_moved_notebooks(folder, monkeypatch):
    move(folder, "alpha.ipynb", "week 1/mine #1.ipynb")
    move(folder, START_PAGE, "maps/home.ipynb")
    monkeypatch.setattr(failuremap, "_STARTED_IN", str(folder / "maps"))
    assert links(User(failuremap.course_map()).markup)[0] == "../week%201/mine%20%231.ipynb"
    assert "mine #1.ipynb (next" in cli("status", folder).stdout
    # This kernel began before its notebook was moved.
    monkeypatch.setattr(failuremap, "_STARTED_IN", str(folder))
    back = failuremap.open_lesson("alpha", folder).show.back()
    assert links(back._repr_html_()) == ["../maps/home.ipynb"]


def test_a_moved_project_notebook_links_to_its_files(tmp_path):
    Workbook(tmp_path).write_settings(lessons=["total-falls-short"], presenter=False)
    update_folder(tmp_path)
    moved = move(tmp_path, "total-falls-short.ipynb", "a/b/mine.ipynb")
    with editing(moved) as notebook:
        notebook.cells = [cell(notebook, "open"), cell(notebook, "back")]
    opening, back = (links(c.outputs[-1].data["text/html"]) for c in run_all(moved).cells)
    assert back == [f"../../{START_PAGE}"]
    assert opening == [f"../../{name}" for name in Workbook(tmp_path).families()[0].files]
    assert all((moved.parent / link).is_file() for link in opening)


def test_init_adds_no_twin_and_refreshes_a_notebook_where_it_is(folder):
    moved = move(folder, "alpha.ipynb", "done/a.ipynb")
    move(folder, START_PAGE, "done/map.ipynb")
    before = files_in(folder)
    update_folder(folder)
    assert files_in(folder).keys() == before.keys()
    page = (folder / "done/map.ipynb").read_text(encoding="utf-8")
    assert "](a.ipynb)" in page and "](../beta.ipynb)" in page
    replace_in(folder / "lessons/alpha_contract/alpha/lesson.md", "on the floor", "on the stairs")
    assert update_folder(folder) == ["Refreshed done/a.ipynb, which you had not edited."]
    assert "on the stairs" in moved.read_text(encoding="utf-8")


@pytest.mark.parametrize("place", ["backups/a.ipynb", ".ipynb_checkpoints/a.ipynb", "b/a.ipynb"])
def test_backups_checkpoints_and_other_workbooks_do_not_count(folder, place):
    move(folder, "alpha.ipynb", place)
    Workbook(folder / "b").write_settings(lessons=None, presenter=False)
    assert update_folder(folder) == ["Added alpha.ipynb."]


def test_a_copy_does_not_displace_its_original(folder):
    shutil.copy(folder / "beta.ipynb", folder / "a copy.ipynb")
    assert NotebookIndex(folder).notebook_of(Workbook(folder).find("beta")) == folder / "beta.ipynb"


def test_a_notebook_under_another_lessons_name_is_not_overwritten(folder):
    (folder / "alpha.ipynb").replace(folder / "beta.ipynb")
    before = files_in(folder)
    assert "Could not add beta.ipynb" in update_folder(folder)[-1]
    assert files_in(folder)["beta.ipynb"] == before["beta.ipynb"]
    assert NotebookIndex(folder).notebook_of(Workbook(folder).find("beta")) is None


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("place", [shutil.move, shutil.copy])
def test_a_start_page_in_a_sub_folder_belongs_to_the_workbook(folder, place, marked):
    lesson_in(folder).check(RIGHT)
    if not marked:
        (folder / SETTINGS_FILE).unlink()
    (folder / "sub").mkdir()
    place(folder / START_PAGE, folder / "sub" / START_PAGE)
    assert workbook_around(folder / "sub") == folder


@pytest.mark.parametrize("marked", [True, False])
def test_a_new_workbook_inside_another_is_its_own(folder, marked):
    update_folder(folder / "inner")
    if not marked:
        (folder / "inner" / SETTINGS_FILE).unlink()
    assert workbook_around(folder / "inner") == folder / "inner"


@pytest.mark.parametrize(
    "name", ["2", "title OF beta", "2. Title of beta", "beta", "my b.ipynb", "done/my b"]
)
def test_reset_takes_what_the_map_shows_and_works_in_place(folder, name):
    clean = (folder / "beta.ipynb").read_bytes()
    moved = move(folder, "beta.ipynb", "done/my b.ipynb")
    write_repair(moved)
    mine = moved.read_bytes()
    assert cli("reset", name, folder).exit_code == 0
    assert moved.read_bytes() == clean and not (folder / "beta.ipynb").exists()
    assert [path.read_bytes() for path in (folder / "backups").glob("beta-*")] == [mine]


@pytest.mark.parametrize("name, told", [("of beta", "2  Title of beta"), ("4", "no lesson '4'")])
def test_reset_does_not_guess(folder, name, told):
    before = files_in(folder)
    result = cli("reset", name, folder)
    assert result.exit_code == 2 and told in result.stderr
    assert files_in(folder) == before


def test_outputs_come_only_from_a_built_notebook_that_nobody_has_saved(
    folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(shipped, "FOLDERS", [tmp_path])
    built = lesson_notebook(Workbook(folder).find("alpha"))
    cell(built, "open").outputs = [nbformat.v4.new_output("stream", text="as built")]
    (tmp_path / "alpha.ipynb").write_text(shipped.sealed(built), "utf-8", newline="\r\n")

    def outputs_after_reset():
        assert cli("reset", "alpha", folder).exit_code == 0
        return [o.text for o in cell(nbformat.read(folder / "alpha.ipynb", 4), "open").outputs]

    assert outputs_after_reset() == ["as built"]
    with editing(tmp_path / "alpha.ipynb") as notebook:
        cell(notebook, "open").outputs[0].text = "my answer"
    assert outputs_after_reset() == []
