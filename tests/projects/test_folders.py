"""Updates and resets never lose an edit; and the commands that take projects."""

import json
import sys

import pytest

from failuremap.course.load import load_families
from failuremap.workbook.project_folder import MANIFEST
from tests.progress.learner import files_in, lesson_in, replace_in
from tests.projects.shop import BROKEN, FIXED, LESSON, PRICES, write_contract
from tests.support import RURAL, cli, json_lines


def new_edition(folder):
    reference = folder / "lessons/till/reference"
    replace_in(reference / "shop/till.py", "sold %d", "rang up %d")
    (reference / "README.md").rename(reference / "NOTES.md")


def test_unedited_files_are_refreshed_and_the_learners_own_stay(folder):
    files = folder / LESSON
    (files / "tests/test_mine.py").write_text("# mine", encoding="utf-8")
    (files / PRICES).write_bytes((files / PRICES).read_bytes().replace(b"\n", b"\r\n"))
    new_edition(folder)
    assert f"Refreshed the files in {LESSON}/" in cli("init", folder).stdout
    now = files_in(files)
    assert b"rang up" in now["shop/till.py"] and now["tests/test_mine.py"] == b"# mine"
    assert "NOTES.md" in now and "README.md" not in now


@pytest.mark.parametrize("edited", [PRICES, "README.md", "tests/test_regression.py"])
@pytest.mark.parametrize("has_manifest", [True, False])
def test_one_edited_file_keeps_them_all(folder, edited, has_manifest):
    files = folder / LESSON
    (files / edited).write_text("# mine\n", encoding="utf-8")
    if not has_manifest:
        (files / MANIFEST).unlink()
    before = files_in(files)
    new_edition(folder)
    told = cli("init", folder).stdout
    assert before.items() <= files_in(files).items()
    assert (f"Kept your edited files in {LESSON}/" in told) == has_manifest
    assert cli("init", folder).exit_code == 0 and before.items() <= files_in(files).items()


def test_a_deleted_file_is_restored_beside_edits(folder):
    files = folder / LESSON
    replace_in(files / PRICES, BROKEN, FIXED)
    (files / "shop/till.py").unlink()
    assert "Restored the missing files" in cli("init", folder).stdout
    assert lesson_in(folder, LESSON).check().passed


def test_someone_elses_folder_is_left_alone(folder):
    (folder / LESSON).rename(folder / "aside")
    (folder / LESSON).mkdir()
    (folder / LESSON / "README.md").write_text("mine", encoding="utf-8")
    assert f"Left {LESSON}/ alone" in cli("init", folder).stdout
    assert files_in(folder / LESSON) == {"README.md": b"mine"}


def test_reset_keeps_the_whole_folder(folder):
    files, clean = folder / LESSON, files_in(folder / LESSON)
    replace_in(files / PRICES, BROKEN, FIXED)
    (files / "picture.png").write_bytes(b"\x89PNG")
    mine = files_in(files)
    assert cli("reset", LESSON, folder).exit_code == 0
    (backup,) = (path for path in (folder / "backups").iterdir() if path.is_dir())
    assert (files_in(backup), files_in(files)) == (mine, clean)


@pytest.mark.parametrize("is_project", [True, False])
def test_check_accepts_each_folder_of_sources(tmp_path, is_project):
    lesson = write_contract(tmp_path / "till") if is_project else RURAL
    out = tmp_path / "out"
    assert cli("sources", lesson, "-o", out).exit_code == 0
    result = cli(
        "check", "--json", lesson, *(out / role for role in ("broken", "attempt", "fixed"))
    )
    verdicts = [(row["passed"], row["resembles"]) for row in json_lines(result)]
    assert verdicts == [(False, "broken"), (False, "attempt"), (True, None)]
    edited = next((out / "broken").rglob("*.py"))
    edited.write_text("mine", encoding="utf-8")
    assert cli("sources", lesson, "-o", out).exit_code == 2
    assert edited.read_text(encoding="utf-8") == "mine"


def test_list_gives_the_files_that_init_lays_out(tmp_path):
    rows = json.loads(cli("list", "--json").stdout)
    cli("init", tmp_path)
    projects = [row for row in rows if row["track"] == "projects"]
    assert len(projects) >= 3
    assert all(row["files"] == [] for row in rows if row["track"] == "functions")
    assert all(row["files"] for row in projects)
    assert all((tmp_path / name).is_file() for row in projects for name in row["files"])


def test_export_names_what_it_passes_over(tmp_path):
    result = cli("export", RURAL, write_contract(tmp_path / "till"), "-o", tmp_path / "records")
    assert result.exit_code == 0
    assert f"Passed over {LESSON}" in result.stdout and "Wrote 5 records" in result.stdout


def test_an_authors_project_is_audited_and_imported(tmp_path):
    contract = write_contract(tmp_path / "till")
    result = cli("audit", contract)
    assert result.exit_code == 0, result.output
    assert cli("import", contract, "--into", tmp_path / "book").exit_code == 0
    assert lesson_in(tmp_path / "book", LESSON).example.outcome.value == [2, 4]
    replace_in(contract / "reference/tests/test_shop.py", "count=6) > 0", "count=7) == 4")
    assert "fails on the broken program" in cli("audit", "--quick", contract).output


@pytest.mark.parametrize("part", ["", "shop", PRICES])
def test_new_starts_from_a_broken_and_a_fixed_version(tmp_path, part):
    cli("sources", write_contract(tmp_path / "till"), "-o", tmp_path)
    broken, fixed = tmp_path / "broken" / part, tmp_path / "fixed" / part
    replace_in(tmp_path / "broken" / PRICES, "\n\ndef price", "\n\n'''\\ \t'''\n\ndef price")
    result = cli("new", tmp_path / "mine", "--broken", broken, "--fixed", fixed)
    assert result.exit_code == 0, result.output
    (family,) = load_families(tmp_path / "mine")
    for role in ("broken", "fixed"):
        text = (tmp_path / role / PRICES).read_text(encoding="utf-8")
        assert text in family.versions[role].files.values()
    audit = cli("audit", tmp_path / "mine")
    assert audit.exit_code == 1 and "inputs.py" in audit.output
    assert "the same code" in cli("new", tmp_path / "x", "--broken", fixed, "--fixed", fixed).output
    assert not (tmp_path / "x").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_the_backup_of_a_relative_link_still_leads_to_the_work(folder):
    (folder / LESSON).rename(folder / "elsewhere")
    (folder / LESSON).symlink_to("elsewhere")
    assert cli("reset", LESSON, folder).exit_code == 0
    (backup,) = (path for path in (folder / "backups").iterdir() if path.is_symlink())
    assert backup.samefile(folder / "elsewhere") and not (folder / LESSON).is_symlink()
