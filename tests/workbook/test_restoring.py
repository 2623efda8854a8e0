"""A download from the browser edition, brought into a workbook."""

import json
import shutil
import stat
import sys
import zipfile

import pytest

from failuremap.core.errors import InputError
from failuremap.workbook import download as archive
from failuremap.workbook.journal import Journal
from failuremap.workbook.restore import restore
from tests.progress.learner import RIGHT, WRONG, files_in, recorded, write_repair
from tests.support import cli
from tests.workbook.making import PRICES, PROJECT, workbook

LABEL = {"failuremap-work.json": b'{"format": 1, "files": 1}'}


def zipped(path, files, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", method) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return path


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = workbook(tmp_path_factory.mktemp("browser"))
    write_repair(folder / "alpha.ipynb")
    (folder / PRICES).write_bytes(b"# from the browser\n")
    (folder / "nötes.txt").write_bytes(b"mine")
    Journal(folder).record("alpha", "verdict", passed=True, source=RIGHT)
    (folder / "progress").mkdir()
    (folder / "progress.jsonl").rename(folder / "progress" / "progress-1.jsonl")
    return {name: data for name, data in files_in(folder).items() if name != ".progress.lock"}


@pytest.fixture
def download(tmp_path, work):
    return zipped(tmp_path / "Ada.zip", LABEL | work)


@pytest.fixture
def folder(tmp_path):
    return workbook(tmp_path / "workbook")


def bring(download, folder):
    return " ".join(restore(download, download.name, folder))


def test_untouched_lessons_are_replaced_without_a_backup(download, folder, work):
    assert bring(download, folder) == (
        "Restored alpha.ipynb, nötes.txt, short-bill/. Added 1 step to your progress."
    )
    found = files_in(folder)
    assert all(found[name] == work[name] for name in work if not name.startswith("progress"))
    assert recorded(folder) == [("alpha", "verdict")]
    assert not (folder / "backups").exists()


def test_a_second_time_changes_nothing(download, folder):
    bring(download, folder)
    before = files_in(folder)
    assert bring(download, folder) == "All the work in Ada.zip is here already."
    assert files_in(folder) == before


def test_other_work_is_backed_up_and_projects_are_not_mixed(download, folder):
    write_repair(folder / "alpha.ipynb", WRONG)
    (folder / PROJECT / "shop" / "extra.py").write_bytes(b"# local\n")
    (folder / "nötes.txt").write_bytes(b"other")
    Journal(folder).record("beta", "hint", number=1)
    before = files_in(folder)
    assert "other work in alpha.ipynb, nötes.txt, short-bill." in bring(download, folder)
    [backup] = (folder / "backups").iterdir()
    ours = ("alpha.ipynb", "nötes.txt", PROJECT)
    assert files_in(backup) == {n: data for n, data in before.items() if n.startswith(ours)}
    assert not (folder / PROJECT / "shop" / "extra.py").exists()
    assert sorted(recorded(folder)) == [("alpha", "verdict"), ("beta", "hint")]


def solve_here(folder, **verdict):
    write_repair(folder / "alpha.ipynb", RIGHT + "# newer\n")
    (folder / PRICES).write_bytes(b"# newer\n")
    for lesson in ("alpha", PROJECT):
        Journal(folder).record(lesson, "verdict", **{"passed": True} | verdict)


def test_an_older_zip_leaves_a_newer_pass_in_place_and_loses_nothing(download, folder, work):
    solve_here(folder)
    before, told = files_in(folder), bring(download, folder)
    after, [backup] = files_in(folder), (folder / "backups").iterdir()
    assert before.items() <= after.items() and after["nötes.txt"] == b"mine"
    assert files_in(backup) == {n: d for n, d in work.items() if n.startswith(("alpha", PROJECT))}
    assert all(word in told for word in ("newer", "alpha.ipynb", PROJECT, backup.name))
    bring(download, folder)
    assert files_in(folder) == after


@pytest.mark.parametrize("why", ["failed", "passed earlier", "was reset"])
def test_the_zip_replaces_work_that_is_no_newer_pass(download, folder, work, why):
    earlier = {"time": "2020-01-01T00:00:00+00:00"} if why == "passed earlier" else {}
    solve_here(folder, passed=why != "failed", **earlier)
    if why == "was reset":
        Journal(folder).record("alpha", "reset")
    mine = (folder / "alpha.ipynb").read_bytes()
    bring(download, folder)
    assert (folder / "alpha.ipynb").read_bytes() == work["alpha.ipynb"]
    assert mine in files_in(folder / "backups").values()


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
@pytest.mark.parametrize("side", ["workbook", "Ada"])
def test_a_linked_folder_is_not_dropped_in_silence(tmp_path, download, folder, side):
    (data := tmp_path / "data").mkdir()
    (data / "mine.csv").write_bytes(b"1")
    shutil.unpack_archive(download, tmp_path / "Ada")
    (tmp_path / side / PROJECT / "data").symlink_to("../../data")
    told = bring(tmp_path / "Ada", folder)
    if side == "Ada":
        assert f"{PROJECT}/data" in told
    else:
        [backup] = (folder / "backups").iterdir()
        assert backup.name in told and (backup / PROJECT / "data" / "mine.csv").exists()
    assert (data / "mine.csv").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
def test_a_linked_file_still_leads_to_its_text_from_the_backup(tmp_path, download, folder):
    (tmp_path / "notes").write_bytes(b"elsewhere")
    (folder / "nötes.txt").symlink_to("../notes")
    bring(download, folder)
    [backup] = (folder / "backups").iterdir()
    assert (backup / "nötes.txt").read_bytes() == b"elsewhere"


def test_what_is_untouched_in_the_zip_replaces_no_work(tmp_path, folder):
    download = zipped(tmp_path / "Ada.zip", LABEL | files_in(folder) | {"workbook.toml": b"x"})
    write_repair(folder / "alpha.ipynb")
    (folder / PRICES).write_bytes(b"# local\n")
    before = files_in(folder)
    bring(download, folder)
    assert files_in(folder) == before


def test_a_later_download_adds_only_its_new_progress(tmp_path, download, folder, work):
    bring(download, folder)
    name = "progress/progress-1.jsonl"
    longer = work[name] * 2 + work[name].replace(b'"alpha"', b'"beta"')
    later = zipped(tmp_path / "later.zip", LABEL | {name: longer})
    assert bring(later, folder) == "Added 2 steps to your progress."
    assert sorted(recorded(folder)) == [("alpha", "verdict")] * 2 + [("beta", "verdict")]


@pytest.mark.parametrize("form", ["unpacked", "zipped again"])
def test_a_download_that_the_browser_unpacked_is_taken_too(tmp_path, download, folder, work, form):
    again = {f"Ada\\{name}": data for name, data in (LABEL | work).items()}
    again |= {"__MACOSX/Ada/._alpha.ipynb": b"", "Ada/.git/config": b""}
    source = zipped(tmp_path / "again.zip", again, zipfile.ZIP_DEFLATED)
    if form == "unpacked":
        shutil.unpack_archive(download, source := tmp_path / "Ada")
    bring(source, folder)
    assert (folder / PRICES).read_bytes() == work[PRICES]
    assert not (folder / ".git").exists()


def link():
    member = zipfile.ZipInfo("link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    "files, cause",
    [
        ({}, "was not made by"),
        (LABEL | {"../out.txt": b""}, "outside the workbook"),
        (LABEL | {"a\\..\\..\\out.txt": b""}, "outside the workbook"),
        (LABEL | {"/out.txt": b""}, "outside the workbook"),
        (LABEL | {"C:out.txt": b""}, "outside the workbook"),
        (LABEL | {link(): b".."}, "holds a link"),
        (LABEL | {"x" * 300: b""}, "too long"),
        (LABEL | {"a.txt/b": b""}, "a file and a folder"),
        (LABEL | {"./a.txt": b""}, "two files of one name"),
        (LABEL | {"alpha.ipynb/b": b""}, "is a link or a file"),
        (LABEL | {"big": bytes(2_000_001)}, "holds over 2 MB"),
        ({"failuremap-work.json": b'{"format": 2}'}, "newer failuremap"),
        ({"failuremap-work.json": b"[]"}, "cannot be read"),
        ({f"{who}/failuremap-work.json": b"" for who in "ab"}, "several downloads"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_changes_nothing(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(archive, "LARGEST", 2_000_000)
    (folder := tmp_path / "workbook").mkdir()
    (folder / "alpha.ipynb").write_bytes(b"{}")
    bad = zipped(tmp_path / "bad.zip", {"a.txt": b"first"} | files, zipfile.ZIP_DEFLATED)
    before = files_in(tmp_path)
    result = cli("restore", bad, folder)
    assert result.exit_code == 2 and cause in result.stderr
    assert "Nothing was changed" in result.stderr and files_in(tmp_path) == before


def test_damage_at_any_byte_is_refused_or_harmless(tmp_path):
    files = LABEL | {"notes.txt": b"my notes"}
    whole = zipped(tmp_path / "small.zip", files, zipfile.ZIP_DEFLATED).read_bytes()
    for at in range(len(whole)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            try:
                found = archive.work_in(data, "small.zip")
            except InputError:
                continue
            assert {str(path): text for path, text in found.items()} == {"notes.txt": b"my notes"}


def test_the_command_makes_a_workbook_that_knows_the_progress(tmp_path, download):
    assert cli("restore", download, tmp_path / "new").exit_code == 0
    lessons = json.loads(cli("status", tmp_path / "new", "--json").stdout)["lessons"]
    assert [lesson["id"] for lesson in lessons if lesson["solved"]] == ["alpha"]
    assert (tmp_path / "new" / "00-start.ipynb").exists()


@pytest.mark.parametrize(
    "place, learner",
    [
        ("", "Ada"),
        ("Ada.zip", "Ada"),
        ("class/Ada Ash_12345_assignsubmission_file/my-work.zip", "Ada Ash"),
        ("ashada_12346_67891_my-work.zip", "ashada"),
    ],
)
def test_grade_reads_a_download_as_it_is(tmp_path, folder, work, place, learner):
    files = {name: data for name, data in work.items() if not name.startswith(PROJECT)}
    given = zipped(tmp_path / "Ada.zip", LABEL | files)
    if place:
        given = zipped(tmp_path / "submissions.zip", {place: given.read_bytes()})
    rows = map(json.loads, cli("grade", given, "--lessons", folder, "--json").stdout.splitlines())
    assert [(row["learner"], row["lesson"], row["status"], row["step"]) for row in rows] == [
        (learner, "alpha", "passed", "repair"),
        *((learner, name, "not attempted", None) for name in ("beta", "gamma", PROJECT)),
    ]
