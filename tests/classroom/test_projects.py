import re
import shutil

import pytest

from failuremap.notebook.compose import lesson_notebook
from failuremap.workbook.project_folder import ProjectFolder
from tests.classroom.handing_in import graded, put, put_all, put_zip, repair_cell, snapshot
from tests.classroom.pantry import JAR, LONG, SHORT, files_of, lesson_in
from tests.classroom.test_report import text_of, written
from tests.support import cli

SUMS = f"{SHORT}/pantry/sums.py"


@pytest.mark.parametrize("hand_in", [put_all, lambda to, all: put_zip(to.with_suffix(".zip"), all)])
def test_a_project_is_graded_from_its_files_with_or_without_its_notebook(tmp_path, pantry, hand_in):
    fixed, page = files_of(pantry, "fixed"), {"n.ipynb": lesson_notebook(lesson_in(pantry))}
    windows = {name: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") for name, text in fixed.items()}
    renamed = {name.replace("sums", "adds"): text for name, text in fixed.items()}
    expected = {
        "right": (fixed | page, "passed", "Passed"),
        "bare": (fixed, "passed", "Passed"),
        "windows": (windows, "passed", "Passed"),
        "copy": (files_of(pantry, "fixed", f"work/{SHORT} (1)/"), "passed", "Passed"),
        "nameless": (files_of(pantry, "fixed", "mine/") | page, "passed", "taken for this one"),
        "extra": (fixed | {f"{SHORT}/try.py": b"("}, "passed", "try.py"),
        "tempted": (files_of(pantry, "attempt"), "failed", "known failed repair"),
        "renamed": (renamed, "failed", "If you renamed it to pantry/adds.py"),
        "typo": (fixed | {SUMS: b"\ndef ("}, "failed", "pantry/sums.py on line 2"),
        "idle": (files_of(pantry, "broken") | page, "not attempted", "still the broken code"),
        "latin": (fixed | {SUMS: b"x = '\xe9'"}, "problem", "pantry/sums.py: is not UTF-8"),
        "forgot": (page, "problem", f"without the folder {SHORT}"),
    }
    for learner, (members, _, _) in expected.items():
        hand_in(tmp_path / learner, members)
    before = snapshot(tmp_path)
    found = graded(tmp_path, "--lessons", pantry)
    assert found.keys() == {(learner, SHORT) for learner in expected}
    for learner, (_, status, told) in expected.items():
        line = found[learner, SHORT]
        assert line["status"] == status and told in line["reason"], line
    assert snapshot(tmp_path) == before


def test_a_folder_is_known_by_its_manifest_and_is_never_guessed_at(tmp_path, pantry):
    ProjectFolder(lesson_in(pantry, LONG), tmp_path / "a").update()
    put_all((tmp_path / "a" / LONG).rename(tmp_path / "a" / "x"), files_of(pantry, "fixed", ""))
    put_all(tmp_path / "b", files_of(pantry, "fixed", "x/"))
    found = graded(tmp_path, "--lessons", pantry)
    assert found.keys() == {("a", LONG), ("b", None)} and found["a", LONG]["passed"]
    assert f"could be for {LONG} or {SHORT}" in found["b", None]["reason"]


def test_a_lessons_source_in_a_hand_in_earns_nothing(tmp_path, pantry):
    shutil.copytree(pantry, tmp_path / "a" / "lessons")
    put(tmp_path / "a" / "n.ipynb", lesson_notebook(lesson_in(pantry)))
    assert [x["status"] for x in graded(tmp_path, "--lessons", pantry).values()] == ["problem"]


def test_untouched_files_of_an_earlier_edition_are_no_attempt(tmp_path, pantry):
    ProjectFolder(lesson_in(pantry), tmp_path / "in" / "a").update()
    newer = shutil.copytree(pantry, tmp_path / "author")
    sums = newer / "pantry/reference/pantry/sums.py"
    put(sums, sums.read_bytes().replace(b"sum(kept)", b"sum(kept, 0)"))
    assert graded(tmp_path / "in", "--lessons", newer)["a", SHORT]["status"] == "not attempted"


def test_the_report_shows_the_files_that_differ(tmp_path, pantry):
    files = files_of(pantry, "attempt")
    files[SUMS] += b"# Zebedee was here\n"
    files |= {f"{SHORT}/README.md": b"By Zebedee", f"{SHORT}/zebedee_notes.py": b"zeb = 'Zebedee'"}
    put_all(tmp_path / "a", files)
    page = text_of(written(tmp_path, "--lessons", pantry)[1])
    assert "pantry/sums.py" in page and "__init__" not in page and "Zebedee was" in page
    assert re.search(r"− +kept = amounts\[1:\].*\+ +kept = amounts\[:-1\]", page)


def test_a_one_file_lesson_with_a_driver_is_found_without_its_tag(tmp_path, pantry):
    family = lesson_in(pantry, JAR)
    tagged, beside = lesson_notebook(family), lesson_notebook(family)
    repair_cell(tagged)["source"] = family.programs["fixed"] + "total([1])"
    beside["cells"].append({"cell_type": "code", "source": family.programs["fixed"]})
    put_all(tmp_path, {"a/n.ipynb": tagged, "b/n.ipynb": beside})
    assert [x["passed"] for x in graded(tmp_path, "--lessons", pantry).values()] == [True, True]


@pytest.mark.slow
def test_a_project_goes_from_workshop_to_grade(tmp_path, pantry):
    assert cli("workshop", lesson_in(pantry).folder, "-o", tmp_path / "ws").exit_code == 0
    attendees = tmp_path / "ws" / "attendees"
    assert f"the folder {SHORT}" in (attendees / "README.txt").read_text(encoding="utf-8")
    guide = text_of((tmp_path / "ws" / "instructor" / "guide.html").read_text(encoding="utf-8"))
    assert "line 2 of pantry/sums.py" in guide and "That folder is what is graded" in guide
    assert "assert observe(pantry, [1, 2]) == 3" in guide
    shutil.copytree(attendees, tmp_path / "in" / "idle")
    put_all(shutil.copytree(attendees, tmp_path / "in" / "right"), files_of(pantry, "fixed"))
    found = graded(tmp_path / "in", "--lessons", tmp_path / "ws")
    assert [line["status"] for line in found.values()] == ["not attempted", "passed"]
