import pytest

from failuremap.browser.site.contents import selection_from, write_contents
from failuremap.records import store
from failuremap.records.families import family_in_file
from failuremap.workbook.folder import Workbook
from tests.support import RURAL, cli
from tests.surface.samples import write_record

PROJECT = "total-falls-short"


@pytest.fixture
def workshop(tmp_path):
    for name, presenter in (("attendees", False), ("instructor", True)):
        folder = tmp_path / "workshop" / name
        Workbook(folder).write_settings(lessons=[RURAL, PROJECT], presenter=presenter)
        for private in ("progress.jsonl", "notes.ipynb", f"{RURAL}.ipynb", "lessons/marks.csv"):
            (folder / private).parent.mkdir(exist_ok=True)
            (folder / private).write_text("a private matter", encoding="utf-8")
    (folder / "guide.html").write_text("a private matter", encoding="utf-8")
    return folder.parent


@pytest.mark.parametrize("part", ["", "attendees", "instructor"])
def test_only_the_lessons_and_settings_of_a_workshop_are_published(workshop, tmp_path, part):
    files = tmp_path / "files"
    write_contents(files, selection_from(workshop / part))
    names = {"00-start.ipynb", f"{RURAL}.ipynb", f"{PROJECT}.ipynb", "workbook.toml"}
    assert {path.name for path in files.rglob("*")} == names
    assert not any(b"a private matter" in path.read_bytes() for path in files.iterdir())
    settings = Workbook(files).settings()
    assert (list(settings.lessons), settings.presenter) == ([RURAL, PROJECT], False)


@pytest.mark.slow
def test_own_and_imported_lessons_come_along(workshop, tmp_path):
    attendees, files = workshop / "attendees", tmp_path / "files"
    store.save(attendees, family_in_file(write_record(tmp_path)))
    assert cli("new", attendees / "lessons" / "ordinals").exit_code == 0
    write_contents(files, selection_from(workshop))
    given, published = ([f.id for f in Workbook(place).families()] for place in (attendees, files))
    assert published == given and len(given) == 4
    assert all((files / f"{name}.ipynb").exists() for name in given)
    assert not [*files.rglob("marks.csv")]


def test_a_folder_that_is_no_workbook_is_refused(tmp_path):
    result = cli("site", tmp_path, "-o", tmp_path / "site")
    assert result.exit_code == 2
    assert "neither a workshop nor a workbook" in result.stderr


def test_a_misspelt_lesson_is_not_left_out_in_silence(tmp_path):
    Workbook(tmp_path).write_settings(lessons=["undeliverable-mial"], presenter=False)
    result = cli("site", tmp_path, "-o", tmp_path / "site")
    assert result.exit_code == 2
    assert "no such lesson" in result.stderr
    assert not (tmp_path / "site").exists()
