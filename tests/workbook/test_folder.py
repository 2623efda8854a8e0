"""Making, updating and resetting a learner's folder. Changing a lesson stands for a new release."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from failuremap.core.errors import InputError
from failuremap.course.index import course
from failuremap.course.load import load_families
from failuremap.notebook import install as folder_module
from failuremap.notebook.install import add_lessons, update_folder
from failuremap.workbook.folder import SETTINGS_FILE, START_PAGE, Workbook
from failuremap.workbook.own_lessons import copy_lesson
from tests.progress.learner import (
    RIGHT,
    cell,
    editing,
    files_in,
    fill_disk,
    lesson_in,
    replace_in,
    run_all,
    small_disk,
    status,
    tiny_course,
    write_lesson,
    write_repair,
)
from tests.support import cli

NEWS = "on the stairs"
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")


@pytest.fixture
def folder(tmp_path):
    made = tiny_course(tmp_path / "č”🙂 folder")
    update_folder(made)
    return made


@pytest.fixture
def alpha(folder):
    return folder / "alpha.ipynb"


def revise(folder, name="alpha"):
    replace_in(folder / "lessons" / f"{name}_contract" / name / "lesson.md", "on the floor", NEWS)


def init(folder):
    result = cli("init", folder)
    assert result.exit_code == 0, result.output
    return result.stdout


def is_revised(path):
    return NEWS in path.read_text(encoding="utf-8")


def test_init_makes_the_whole_course_and_then_has_nothing_to_do(tmp_path):
    folder = tmp_path / "new" / "č”🙂"
    assert init(folder) == f"Added {len(course()) + 1} notebooks.\n"
    given = [START_PAGE, *(family.notebook for family in course())]
    assert {path.name for path in folder.iterdir() if path.is_file()} == {
        *given,
        SETTINGS_FILE,
        "pytest.ini",
    }
    times = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    assert init(folder) == "Everything is up to date.\n"
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == times


def test_a_new_lesson_is_added_and_listed(folder):
    write_lesson(folder, "delta")
    assert (
        init(folder) == f"Added delta.ipynb.\nRefreshed {START_PAGE}, which you had not edited.\n"
    )
    assert "(delta.ipynb)" in (folder / START_PAGE).read_text(encoding="utf-8")
    nbformat.validate(nbformat.read(folder / "delta.ipynb", 4))


def test_a_deleted_notebook_is_restored(folder, alpha):
    before = files_in(folder)
    alpha.unlink()
    assert init(folder) == "Added alpha.ipynb.\n"
    assert files_in(folder) == before


def test_a_notebook_that_was_run_but_not_edited_is_refreshed(folder, alpha):
    assert cell(run_all(alpha), "show-report").outputs
    with editing(alpha) as notebook:  # What JupyterLab adds unasked.
        unasked = {"editable": True, "slideshow": {"slide_type": ""}, "tags": [], "scrolled": True}
        cell(notebook, "open").metadata.update(unasked, trusted=True)
        cell(notebook, "about-report").metadata["jp-MarkdownHeadingCollapsed"] = True
        notebook.cells.append(nbformat.v4.new_code_cell(""))
    alpha.write_bytes(b"\xef\xbb\xbf" + alpha.read_bytes().replace(b"\n", b"\r\n"))
    revise(folder)
    assert init(folder) == "Refreshed alpha.ipynb, which you had not edited.\n"
    assert is_revised(alpha)


def test_a_changed_check_refreshes_a_notebook_whose_cells_are_the_same(folder):
    replace_in(folder / "lessons/alpha_contract/checks.py", "range(1, 6)", "range(2, 7)")
    assert init(folder).startswith("Refreshed alpha.ipynb")


EDITS = {
    "repair": lambda nb: cell(nb, "repair").update(source=RIGHT + "  # č”🙂"),
    "one space": lambda nb: cell(nb, "repair").update(source=cell(nb, "repair").source + " "),
    "note": lambda nb: nb.cells.append(nbformat.v4.new_markdown_cell("Ask about this.")),
    "deleted cell": lambda nb: nb.cells.pop(),
    "moved cell": lambda nb: nb.cells.append(nb.cells.pop(0)),
    "picture": lambda nb: cell(nb, "title").update(attachments={"a.png": {"image/png": "AAAA"}}),
    "tag": lambda nb: cell(nb, "open").metadata.update(tags=["ask"]),
    "second tag": lambda nb: cell(nb, "repair").metadata.tags.append("ask"),
    "slide": lambda nb: cell(nb, "title").metadata.update(slideshow={"slide_type": "slide"}),
    "cell metadata": lambda nb: cell(nb, "title").metadata.update(note="hard"),
    "notebook metadata": lambda nb: nb.metadata.update(title="Week 3"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_notebook_is_kept_byte_for_byte_and_the_newer_version_told(folder, alpha, edit):
    with editing(alpha) as notebook:
        EDITS[edit](notebook)
    edited = alpha.read_bytes()
    assert init(folder) == "Everything is up to date.\n"
    revise(folder)
    told = init(folder)
    assert alpha.read_bytes() == edited
    assert told.startswith("Kept your edited alpha.ipynb. There is a newer version")
    assert "failuremap reset alpha" in told


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:500],
    "not text": lambda data: b"\xff\x00" + data,
    "someone else's": lambda data: nbformat.writes(nbformat.v4.new_notebook()).encode(),
    "later format": lambda data: data.replace(b'"format": 1', b'"format": 2'),
    "odd cells": lambda data: json.dumps(json.loads(data) | {"cells": [1]}).encode(),
    "odd metadata": lambda data: data.replace(b'"metadata": {}', b'"metadata": null'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_notebook_is_left_alone_and_reset_keeps_it(folder, alpha, damage):
    damaged = DAMAGE[damage](alpha.read_bytes())
    alpha.write_bytes(damaged)
    revise(folder)
    assert init(folder).startswith("Left alpha.ipynb alone: it is damaged")
    assert alpha.read_bytes() == damaged
    assert cli("reset", "alpha", folder).exit_code == 0
    assert list(files_in(folder / "backups").values()) == [damaged]
    assert is_revised(alpha)


@needs_links
@pytest.mark.parametrize("reachable", [True, False])
def test_a_link_is_neither_replaced_nor_written_through(folder, alpha, tmp_path, reachable):
    original, drive = alpha.read_bytes(), tmp_path / "on another drive.ipynb"
    alpha.rename(drive)
    alpha.symlink_to(drive if reachable else tmp_path / "unplugged")
    revise(folder)
    assert init(folder).startswith("Left alpha.ipynb alone: it is a link")
    assert alpha.is_symlink()
    assert cli("reset", "alpha", folder).exit_code == 0
    assert is_revised(alpha) and drive.read_bytes() == original


def test_notebooks_of_renamed_and_removed_lessons_stay(folder, alpha):
    write_repair(alpha)
    before, lessons = files_in(folder), folder / "lessons"
    renamed = (lessons / "alpha_contract/alpha").rename(lessons / "alpha_contract/omega")
    replace_in(renamed / "family.toml", "format = 1", 'format = 1\nformer_ids = ["alpha"]')
    shutil.rmtree(lessons / "beta_contract")
    told = init(folder)
    assert "Added omega.ipynb." in told
    assert "alpha.ipynb still works; that lesson is now omega.ipynb." in told
    for name in ("alpha.ipynb", "beta.ipynb"):
        assert (folder / name).read_bytes() == before[name]
    run_all(alpha)
    assert status(folder)[1]["omega"]["solved"] == "unaided"


@pytest.mark.slow
def test_start_updates_the_folder_before_it_hands_over_to_jupyter(folder, alpha):
    revise(folder)
    command = [sys.executable, "-m", "failuremap", "start", "--version"]
    run = subprocess.run(command, cwd=folder, capture_output=True)
    assert run.returncode == 0 and b"Refreshed alpha.ipynb" in run.stdout
    assert is_revised(alpha)


def test_a_disk_that_fills_halfway_through_an_update_loses_nothing(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        update_folder(tiny_course(disk))
        write_repair(disk / "gamma.ipynb")
        for name in ("alpha", "beta", "gamma"):
            revise(disk, name)
        one_notebook = (disk / "alpha.ipynb").stat().st_size
        (disk / "alpha.ipynb").unlink()
        filler = fill_disk(disk, leave=one_notebook * 3 // 2)
        before = files_in(disk)
        result = cli("init", disk)
        assert result.exit_code == 2
        for told in ("Could not write beta.ipynb", "No space left", "Added alpha", "edited gamma"):
            assert told in result.stderr
        assert is_revised(disk / "alpha.ipynb")
        assert {k: v for k, v in files_in(disk).items() if k != "alpha.ipynb"} == before
        filler.unlink()
        assert init(disk).startswith("Refreshed beta.ipynb")


def test_a_save_while_the_new_version_is_being_run_is_kept(folder, alpha, monkeypatch):
    def save_meanwhile(notebook, _folder):
        write_repair(alpha)
        return notebook

    monkeypatch.setattr(folder_module, "executed", save_meanwhile)
    revise(folder)
    (told,) = add_lessons(folder, [Workbook(folder).find("alpha")])
    assert told.startswith("Kept your edited alpha.ipynb")
    assert cell(nbformat.read(alpha, 4), "repair").source == RIGHT


def test_reset_gives_a_clean_copy_and_keeps_every_backup_and_the_progress(folder, alpha):
    lesson_in(folder).check(RIGHT)
    before, drafts = files_in(folder), []
    for name in ("alpha", "alpha.ipynb"):
        write_repair(alpha, f"# draft for {name}")
        drafts.append(alpha.read_bytes())
        result = cli("reset", name, folder)
        backup = Path(result.stdout.partition("Yours is kept as ")[2].removesuffix(".\n"))
        assert backup.read_bytes() == drafts[-1]
    assert sorted(files_in(folder / "backups").values()) == sorted(drafts)
    shutil.rmtree(folder / "backups")
    after = files_in(folder)
    assert after.pop("progress.jsonl").startswith(before.pop("progress.jsonl"))
    assert after == before


def test_reset_works_on_the_start_page_and_on_a_deleted_notebook(folder, alpha, monkeypatch):
    before = files_in(folder)
    monkeypatch.chdir(folder)
    alpha.unlink()
    assert "kept as" not in cli("reset", "alpha").stdout
    (folder / START_PAGE).write_bytes(b"mine")
    assert "kept as" in cli("reset", "00-start").stdout
    assert before.items() <= files_in(folder).items()


@pytest.mark.parametrize("name", ["alpah", "../alpha", ""])
def test_reset_of_an_unknown_lesson_changes_nothing(folder, name):
    before = files_in(folder)
    result = cli("reset", name, folder)
    assert result.exit_code == 2 and "lesson" in result.stderr
    assert files_in(folder) == before


def test_reset_does_not_go_on_without_its_backup(folder, alpha):
    write_repair(alpha)
    (folder / "backups").write_bytes(b"a file in the way")
    before = files_in(folder)
    result = cli("reset", "alpha", folder)
    assert result.exit_code == 2 and "is unchanged. Could not keep a backup" in result.stderr
    assert files_in(folder) == before


def test_reset_on_a_full_disk_leaves_no_half_backup(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        update_folder(tiny_course(disk))
        write_repair(disk / "alpha.ipynb")
        fill_disk(disk, leave=4096)
        before = files_in(disk)
        result = cli("reset", "alpha", disk)
        assert result.exit_code == 2 and "No space left" in result.stderr
        assert files_in(disk) == before


def copy_from(lesson, folder):
    copy_lesson(load_families(lesson)[0], folder)


def test_an_authors_lesson_copied_again_keeps_what_it_replaces_or_drops(tmp_path):
    source, folder = write_lesson(tmp_path / "author", "delta"), tmp_path / "learner"
    own_checks = shutil.copy(source.parent / "checks.py", source)
    copy_from(source, folder)
    copy_from(source, folder)
    assert not (folder / "backups").exists()
    revise(folder, "delta")
    os.remove(own_checks)
    copy_from(source, folder)
    assert files_in(folder / "lessons") == files_in(tmp_path / "author" / "lessons")
    (backup,) = (folder / "backups").iterdir()
    assert set(files_in(backup)) == {"delta/lesson.md", "delta/checks.py"}
    assert is_revised(backup / "delta/lesson.md")


def test_an_authors_lesson_does_not_break_another_that_shares_a_name(folder, tmp_path):
    before = files_in(folder)
    twin = write_lesson(tmp_path / "one", "alpha")
    moved = twin.parent.rename(twin.parent.with_name("other")) / "alpha"
    with pytest.raises(InputError, match="is another lesson named alpha"):
        copy_from(moved, folder)
    namesake = write_lesson(tmp_path / "two", "alpha")
    replace_in(namesake.parent / "reference.py", "def solve(books)", "def solve(books, wide=False)")
    with pytest.raises(InputError, match="would stop working"):
        copy_from(namesake.rename(namesake.with_name("delta")), folder)
    assert files_in(folder) == before
