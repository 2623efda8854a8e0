import pytest

from tests.authoring.draft import draft, family_in, swap, write
from tests.support import RURAL, cli


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_new_lesson_passes_the_full_audit_and_judges_repairs(tmp_path):
    folder = tmp_path / "not yet" / "Race Results"
    assert cli("new", folder).exit_code == 0
    family = family_in(folder)
    assert family.id == "race-results"
    audit = cli("audit", folder)
    assert audit.exit_code == 0, audit.output
    assert "mutants the judge kills" in audit.output
    assert "No suffix in the table is empty" in audit.output
    for role, status in (("broken", 1), ("attempt", 1), ("fixed", 0)):
        (tmp_path / "answer.py").write_text(family.programs[role], encoding="utf-8")
        assert cli("check", folder, tmp_path / "answer.py").exit_code == status


def test_empty_current_folder_names_the_lesson(tmp_path, monkeypatch):
    (tmp_path / "race" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "race")
    assert cli("new", ".").exit_code == 0
    assert family_in(tmp_path / "race").id == "race"


def test_lesson_option_names_the_first_lesson(tmp_path):
    assert cli("new", tmp_path / "2026", "--lesson", "odd-certificate").exit_code == 0
    assert family_in(tmp_path / "2026").id == "odd-certificate"


def test_lesson_option_adds_a_draft_and_the_audit_says_what_is_left(tmp_path):
    folder = draft(tmp_path, swap("contract.md", "English", "plain English"))
    before = contents(folder)
    assert cli("new", folder, "--lesson", "second-race").exit_code == 0
    after = contents(folder)
    assert before.items() < after.items()
    assert {path.name for path in after.keys() - before.keys()} == {
        "second_race", "family.toml", "lesson.md",
    }  # fmt: skip
    audit = cli("audit", "--quick", folder)
    assert audit.exit_code == 1
    assert "same as in race. Give one of the two a fault of its own" in audit.output


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["ordinals"], "holds a contract already. To add a lesson, give --lesson"),
        (["ordinals", "--lesson", "Race"], "is there already"),
        (["ordinals/more"], "inside a contract"),
        (["."], "is not empty"),
        (["notes.txt"], "is a file"),
        (["notes.txt/more"], "notes.txt"),
        ([".drafts", "--lesson", "race"], "hidden folders"),
        (["2026"], "cannot name a lesson"),
        (["fresh", "--lesson", "../escape"], "cannot name a lesson"),
        (["fresh", "--lesson", ""], "cannot name a lesson"),
        (["fresh", "--lesson", "a" * 300], "cannot name a lesson"),
        (["fresh", "--lesson", RURAL], "The course has a lesson named"),
    ],
)
def test_refusal_changes_nothing(tmp_path, monkeypatch, arguments, told):
    draft(tmp_path)
    write("notes.txt", "mine")(tmp_path)
    before = contents(tmp_path)
    monkeypatch.chdir(tmp_path)
    result = cli("new", *arguments)
    assert result.exit_code == 2
    assert told in result.output
    assert contents(tmp_path) == before
