"""Simulated downloads. Each class has one right repair and two wrong ones."""

import io
import zipfile

import pytest

from failuremap.classroom.hand_ins.layouts import submissions_in
from failuremap.classroom.syllabus import syllabus_from
from failuremap.workbook.folder import Workbook
from tests.classroom.handing_in import (
    all_but_the_first_slow,
    as_bytes,
    graded,
    notebook,
    put_all,
    put_zip,
    snapshot,
)
from tests.classroom.pantry import SHORT, files_of
from tests.support import PATHS, RURAL, cli

RIGHT, WRONG, IDLE = notebook("fixed"), notebook("attempt"), notebook()
N = f"{RURAL}.ipynb"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


# Each layout's files, and then each learner's id, the one who passes first.
LAYOUTS = {
    "canvas": (
        {
            f"ashada_LATE_12346_67891_{RURAL}-1.ipynb": RIGHT,
            "ashada_LATE_12346_67892_progress-1.jsonl": b"",
            "birchbo_12347_67893_work.zip": zipped({f"work/{N}": WRONG}),
            f"birchbo_12348_67894_{N}": IDLE,
        },
        {"ashada": "12346", "birchbo (12347)": "12347", "birchbo (12348)": "12348"},
    ),
    "canvas, anonymous": (
        {f"LATE_anon_aB3_7_{N}": RIGHT, f"anon_cD4_8_{N}": WRONG, "anon_eF5_text.html": b""},
        {name: name for name in ("anon_aB3", "anon_cD4", "anon_eF5")},
    ),
    "moodle": (
        {
            f"Ada Ash_101_assignsubmission_file/{N}": RIGHT,
            "Ada Ash_101_assignsubmission_onlinetext/onlinetext.html": b"",
            "Bo Birch_102_assignsubmission_file_/w.zip": zipped({N: WRONG}),
            f"Čeněk Cedar_103_assignsubmission_file_{N}": IDLE,
        },
        {"Ada Ash": "101", "Bo Birch": "102", "Čeněk Cedar": "103"},
    ),
    "blackboard": (
        {
            f"Lab_1_a_ash_attempt_2026-01-30-20-30-10_{N}": WRONG,
            f"Lab_1_a_ash_attempt_2026-01-31-08-00-00_{N}": RIGHT,
            "Lab_1_a_ash_attempt_2026-01-31-08-00-00.txt": b"Name: Ada Ash (a_ash)\r\nAssignment:",
            f"Lab_1_b_ash_attempt_2026-01-30-20-30-10_{N}": WRONG,
            "Lab_1_cc7_attempt_2026-01-30-20-30-10_w.zip": zipped({N: IDLE}),
        },
        {"Ada Ash": "a_ash", "b_ash": "b_ash", "cc7": "cc7"},
    ),
    "brightspace": (
        {
            f"11-900 - Ada Ash-Elm - Sep 20, 2026 1035 PM/{N}": RIGHT,
            f"11-900 - Ada Ash-Elm - Sep 19, 2026 935 AM/{N}": IDLE,
            f"12-900 - Bo Birch - Sep 20, 2026 1035 PM - {N}": WRONG,
            f"13-900 - Cy Cedar- Sep 20, 2026 1035 PM - my - {N}": WRONG,
            "index.html": b"",
        },
        {"Ada Ash-Elm": "11", "Bo Birch": "12", "Cy Cedar": "13"},
    ),
    "github": (
        {
            f"debug-1-submissions/debug-1-ada-a/{N}": RIGHT,
            f"debug-1-submissions/debug-1-ada-b/{N}": WRONG,
            f"debug-1-submissions/debug-1-cy/{N}": IDLE,
        },
        {f"debug-1-{name}": name for name in ("ada-a", "ada-b", "cy")},
    ),
    "google": (
        {
            f"Debugging/Ada Ash - {N}": RIGHT,
            f"Debugging/{RURAL} - Bo Birch.ipynb": WRONG,
            f"Debugging/Cy Cedar - {N}": IDLE,
            f"Debugging/{N}": IDLE,
        },
        dict.fromkeys(["Ada Ash", "Bo Birch", "Cy Cedar"]),
    ),
    "nbgrader": (
        {
            f"source/ps1/{N}": RIGHT,
            f"autograded/bo/ps1/{N}": RIGHT,
            f"submitted/ada/ps1/{N}": RIGHT,
            f"submitted/bo/ps1/{N}": WRONG,
            f"submitted/bo/second-chance/{N}": WRONG,
            f"submitted/cy/ps1/{N}": IDLE,
        },
        {name: name for name in ("ada", "bo", "cy")},
    ),
    "folders": (
        {f"ada/{N}": RIGHT, "bo.zip": zipped({N: WRONG}), f"cy/attendees/{N}": IDLE},
        dict.fromkeys(["ada", "bo", "cy"]),
    ),
    "sections": (
        {f"section-a/ada/{N}": RIGHT, f"section-a/bo/{N}": WRONG} | {f"section-b/ada/{N}": WRONG},
        dict.fromkeys(["ada (section-a)", "ada (section-b)", "bo"]),
    ),
    "files": (
        {"ada.ipynb": RIGHT, f"bo_{N}": WRONG, "cy.ipynb": IDLE},
        dict.fromkeys(["ada", "bo", "cy"]),
    ),
}

FORMS = {
    "unpacked": lambda to, members: put_all(to / "download", members),
    "the zip": lambda to, members: put_zip(to / "download.zip", members),
    "a zip in a folder": lambda to, members: put_zip(to / "download.zip", members).parent,
    "in a folder": lambda to, members: put_all(to / "submissions", members).parent,
    "both": lambda to, members: (
        put_all(to / "submissions", members) and put_zip(to / "submissions.zip", members).parent
    ),
    "wrapped": lambda to, members: put_zip(to / "a.zip", {"submissions.zip": zipped(members)}),
}


@pytest.mark.parametrize("layout", all_but_the_first_slow(LAYOUTS))
def test_each_learner_gets_one_row(tmp_path, layout):
    members, ids = LAYOUTS[layout]
    given = put_zip(tmp_path / "download.zip", members).parent
    before, found = snapshot(tmp_path), graded(given).values()
    assert len(found) == 3 and {line["learner"]: line["id"] for line in found} == ids
    assert [line["learner"] for line in found if line["passed"]] == list(ids)[:1]
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_is_sorted_alike_in_every_form(tmp_path, layout, form):
    members, ids = LAYOUTS[layout]
    found = submissions_in(FORMS[form](tmp_path, members), syllabus_from([]))
    assert {one.learner.label: one.learner.id or None for one in found} == ids


def test_lateness_and_times_are_reported_where_a_platform_gives_them(tmp_path):
    put_zip(tmp_path / "submissions.zip", LAYOUTS["canvas"][0])
    put_zip(tmp_path / "gradebook.zip", LAYOUTS["blackboard"][0])
    found = graded(tmp_path)
    assert [found[name, RURAL]["late"] for name in ("ashada", "birchbo (12347)", "cc7")] == [
        True,
        False,
        None,
    ]
    assert found["cc7", RURAL]["handed_in"] == "2026-01-30-20-30-10"


def test_several_downloads_are_found_at_any_depth_and_joined_by_id(tmp_path):
    put_zip(tmp_path / "submissions.zip", {f"ashada_1_5_{N}": RIGHT})
    put_all(tmp_path / "week 3", {"notes.txt": b"", "a/b.zip": zipped(LAYOUTS["moodle"][0])})
    put_zip(tmp_path / "submissions (1).zip", {"ashada_1_6_n.ipynb": notebook("fixed", PATHS)})
    output = cli("grade", tmp_path).output
    assert "ashada: passed 2 of 2" in output and "Bo Birch: passed 0 of 2" in output


@pytest.mark.parametrize(
    "members, told",
    [
        ({f"Debugging/{N}": RIGHT, f"Debugging/{RURAL}(1).ipynb": WRONG}, "one learner's or two"),
        ({f"Ada - {N}": RIGHT, f"Ada - {RURAL}(1).ipynb": WRONG}, "one learner's or two"),
        ({N: RIGHT, f"Copy of {N}": WRONG}, "Nothing says whose"),
        ({f"ada/{N}": RIGHT, f"more/bo/{N}": RIGHT, f"more/cy/{N}": WRONG}, "may be two people's"),
        ({N: RIGHT, "00-start.ipynb": IDLE, "progress.jsonl": b""}, "one workbook"),
        (
            {f"{n}.zip": zipped({f"Ada_{n}_assignsubmission_file/{N}": RIGHT}) for n in (1, 2)},
            "Moodle gives new ids",
        ),
    ],
)
def test_an_ambiguous_layout_stops_and_names_the_cause(tmp_path, members, told):
    result = cli("grade", put_all(tmp_path, members))
    assert result.exit_code == 2 and told in result.stderr and not result.stdout


def test_a_learners_own_copies_and_dates_are_not_taken_for_people(tmp_path):
    members = {
        f"ada/old/{N}": WRONG,
        f"ada/final version/{N}": RIGHT,
        "bo/work_12_25_a.ipynb": RIGHT,
        "bo/work_13_25_a.ipynb": IDLE,
        f"cy/{N}": IDLE,
        f"cy/{RURAL} - Copy.ipynb": WRONG,
        f"cy/{RURAL}(1).ipynb": RIGHT,
        "di_2026_12_25_a.zip": zipped({N: RIGHT}),
        f"ed/submitted/{N}": RIGHT,
    }
    found = graded(put_all(tmp_path, members))
    assert {learner: line["passed"] for (learner, _), line in found.items()} == dict.fromkeys(
        ["ada", "bo", "cy", "di_2026_12_25_a", "ed"], True
    )


@pytest.mark.parametrize("hand_in", [put_all, lambda to, all: put_zip(to.with_suffix(".zip"), all)])
def test_a_clone_with_an_environment_passes(tmp_path, monkeypatch, hand_in):
    monkeypatch.setattr("failuremap.classroom.hand_ins.collecting.MOST_ENTRIES", 30)
    clone = dict.fromkeys(["run.py", "pyproject.toml", "venv/pyvenv.cfg", "env/conda-meta/x"], b"")
    clone |= {f"{top}/{n}/x.py": b"" for top in ("venv", "env", "failuremap") for n in range(40)}
    clone |= {"tests/stored/damaged.ipynb": b"{", f"notebooks/{N}": IDLE, f"my-workbook/{N}": RIGHT}
    hand_in(tmp_path / "ada", {f"failuremap/{name}": content for name, content in clone.items()})
    assert [(*key, x["passed"]) for key, x in graded(tmp_path).items()] == [("ada", RURAL, True)]


def test_only_the_instructors_own_workshop_is_passed_over(tmp_path):
    for name in ("workshop", "ada"):
        Workbook(tmp_path / name / "instructor").write_settings(lessons=[RURAL], presenter=True)
        put_all(tmp_path / name / "attendees", {N: IDLE})
    found = submissions_in(tmp_path, syllabus_from([str(tmp_path / "workshop")]))
    assert [one.learner.name for one in found] == ["ada"]


def test_a_project_comes_through_a_platform_as_a_zip_or_as_its_changed_file(tmp_path, pantry):
    fixed = files_of(pantry, "fixed", "")
    members = {
        f"ashada_1_5_{SHORT}-1.zip": zipped(fixed),
        "birchbo_2_6_sums-1.py": fixed["pantry/sums.py"],
        "cedarcy_3_7_all.zip": zipped(files_of(pantry, "attempt")),
    }
    found = graded(put_zip(tmp_path / "s.zip", members), "--lessons", pantry, "--lessons", SHORT)
    assert [line["status"] for line in found.values()] == ["passed", "passed", "failed"]
    assert "Only pantry/sums.py came" in found["birchbo", SHORT]["reason"]
