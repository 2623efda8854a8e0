"""What failuremap did not write, or what was edited since, is kept."""

import pytest

from failuremap.core.outputs import LEDGER
from tests.classroom.handing_in import notebook, put, put_all, snapshot
from tests.support import RURAL, cli

FLAGS = ("--csv", "all.csv", "--html", "report.html", "--roster", "list.csv", "--feedback", "pages")


@pytest.fixture(autouse=True)
def a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put_all(tmp_path, {"in/ada/n.ipynb": notebook(), "in/bo/n.ipynb": notebook()})
    put(tmp_path / "list.csv", b"ada\nbo\n")


def grade(*flags):
    return cli("grade", "in", "--lessons", RURAL, *flags)


@pytest.mark.parametrize("flag", ["--csv", "--html"])
def test_a_gradebook_named_by_mistake_is_kept(tmp_path, flag):
    before, result = snapshot(tmp_path), grade(flag, "list.csv")
    assert result.exit_code == 2 and "list.csv" in result.stderr and snapshot(tmp_path) == before


@pytest.mark.parametrize("name", ["all.csv", "report.html", "list-marks.csv", "pages/bo.html"])
def test_an_output_is_replaced_until_it_is_edited(tmp_path, name):
    grade(*FLAGS)
    first = (tmp_path / name).read_bytes()
    put(tmp_path / "in/bo/n.ipynb", notebook("fixed"))
    assert grade(*FLAGS).exit_code == 1 and (tmp_path / name).read_bytes() != first
    put(tmp_path / name, (tmp_path / name).read_bytes() + b"adjusted")
    before, result = snapshot(tmp_path), grade(*FLAGS)
    assert result.exit_code == 2 and name.split("/")[-1] in result.stderr
    assert snapshot(tmp_path) == before


def test_a_copy_of_an_output_is_its_owners(tmp_path):
    grade("--csv", "all.csv")
    put(tmp_path / "final.csv", (tmp_path / "all.csv").read_bytes())
    assert grade("--csv", "final.csv").exit_code == 2


def test_earlier_feedback_pages_go_and_other_files_stay(tmp_path):
    grade("--feedback", "pages", "--html", "pages/report.html")
    put(tmp_path / "pages/notes.html", b"Mine")
    (tmp_path / "in/bo").rename(tmp_path / "in/cy")
    grade("--feedback", "pages")
    pages = {path.stem for path in tmp_path.glob("pages/*.html")}
    assert pages == {"ada", "cy", "notes", "report"}
    (tmp_path / "pages" / LEDGER).unlink()
    assert grade("--feedback", "pages").exit_code == 2
