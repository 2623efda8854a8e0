import csv
import json
import os
import shutil
import subprocess
import sys

import pytest

from failuremap.classroom import grading
from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.search import Search
from failuremap.notebook.compose import lesson_notebook
from failuremap.notebook.install import update_folder
from failuremap.workbook.folder import Workbook, resolve
from failuremap.workbook.journal import Journal
from tests.classroom.handing_in import (
    ENDLESS,
    graded,
    notebook,
    program,
    put,
    repair_cell,
    snapshot,
    with_second_repair,
)
from tests.support import PATHS, PUBLISHED, RURAL, cli, needs_published_records


def renamed(content, lesson):
    for holder in (content, repair_cell(content)):
        holder["metadata"]["failuremap"]["lesson"] = lesson
    return content


def test_a_class_is_told_apart_and_left_as_it_was(tmp_path):
    sources = {
        "right": "fixed",
        "tempted": "attempt",
        "idle": "# thinking\n" + program("broken"),
        "looping": ENDLESS,
        "leaving": "import os\ndef solve(x):\n    os._exit(0)",
        "typo": "def solve(:",
    }
    for learner, source in sources.items():
        put(tmp_path / learner / f"{PATHS}.ipynb", notebook(source))  # The name is misleading.
    before = snapshot(tmp_path)
    found = graded(tmp_path, "--timeout", "1")
    assert found.keys() == {(learner, RURAL) for learner in sources}
    assert [learner for (learner, _), line in found.items() if line["passed"]] == ["right"]
    assert found["tempted", RURAL]["resembles"] == "attempt"
    assert found["idle", RURAL]["status"] == "not attempted"
    assert "after 1 s" in found["looping", RURAL]["reason"]
    assert "ended its own process" in found["leaving", RURAL]["reason"]
    assert "syntax error" in found["typo", RURAL]["reason"]
    assert snapshot(tmp_path) == before


def test_outputs_progress_and_other_cells_earn_nothing(tmp_path):
    content = notebook("def solve(line):\n    return helper(line)")
    repair_cell(content)["outputs"] = [{"output_type": "stream", "text": "Passed."}]
    helper = program("fixed").replace("def solve", "def helper")
    content["cells"].insert(0, {"cell_type": "code", "source": helper, "metadata": {}})
    put(tmp_path / "a" / "n.ipynb", content)
    journal = Journal(tmp_path / "a")
    journal.record(RURAL, "hint", number=2)
    journal.record(RURAL, "verdict", passed=True, source=program("fixed"))
    line = graded(tmp_path)["a", RURAL]
    assert not line["passed"] and "helper" in line["reason"]
    assert (line["step"], line["hints"]) == ("repair", 2)


def test_a_bad_progress_file_costs_nothing(tmp_path):
    last = {"format": 1, "time": "9999-12-31T00:00:00Z", "lesson": RURAL, "event": "verdict"}
    put(
        tmp_path / "a" / "progress.jsonl", b"\xff{\n" + json.dumps(last | {"passed": True}).encode()
    )
    put(tmp_path / "a" / "n.ipynb", notebook("fixed"))
    result = cli("grade", tmp_path)
    assert result.exit_code == 0 and "damaged line" in result.stderr


@pytest.mark.parametrize("original", ["broken", "attempt"])
def test_an_original_does_not_hide_a_solved_copy(tmp_path, original):
    put(tmp_path / "a" / "n.ipynb", notebook(original))
    put(tmp_path / "a" / "n-Copy1.ipynb", notebook("fixed"))
    (line,) = graded(tmp_path).values()
    assert line["passed"] and line["file"] == "a/n-Copy1.ipynb"
    assert "a/n.ipynb" in line["reason"] and "of a/n-Copy1.ipynb." in line["reason"]


def test_of_several_repair_cells_one_that_passes_counts_or_else_the_last(tmp_path):
    content = with_second_repair(notebook("fixed"), program("attempt"))
    put(tmp_path / "a" / "n.ipynb", content)
    put(tmp_path / "b" / "n.ipynb", with_second_repair(notebook("x = 1"), program("attempt")))
    found, cells = graded(tmp_path), content["cells"]
    assert found["a", RURAL]["passed"]
    assert f"cell {cells.index(repair_cell(content)) + 1} of a/" in found["a", RURAL]["reason"]
    assert found["b", RURAL]["resembles"] == "attempt"
    assert f"cell {len(cells)} of b/" in found["b", RURAL]["reason"]


def test_lost_tags_and_cells_are_named(tmp_path):
    untagged, bare, deleted, beside = (notebook(r) for r in ("fixed", "fixed", "fixed", "broken"))
    repair_cell(untagged).update(metadata={}, id="other")
    bare["metadata"] = {}
    deleted["cells"].remove(repair_cell(deleted))
    beside["cells"].append({"cell_type": "code", "source": program("fixed")})
    pasted = notebook("fixed")
    repair_cell(pasted)["metadata"]["failuremap"]["lesson"] = PATHS
    expected = {
        "untagged": (untagged, True, "untagged/n.ipynb has lost its repair tag"),
        "bare": (bare, True, "Passed"),
        "deleted": (deleted, False, "deleted/n.ipynb has no code cell"),
        "beside": (beside, True, "Another cell of beside/n.ipynb defines solve"),
        "pasted": (pasted, False, "pasted/n.ipynb holds a repair cell of another lesson"),
        "long": (notebook("#" * 300_000), False, "of long/n.ipynb is too long"),
    }
    for learner, (content, _, _) in expected.items():
        put(tmp_path / learner / "n.ipynb", content)
    found = graded(tmp_path)
    for learner, (_, passed, told) in expected.items():
        assert found[learner, RURAL]["passed"] == passed
        assert told in found[learner, RURAL]["reason"]


def test_identical_repairs_are_judged_once_and_a_crash_stays_with_its_learner(
    tmp_path, monkeypatch
):
    judged, judge = [], CaseJudge.verdict

    def counting(self, source, limits):
        judged.append(source.text)
        return judge(self, source, limits) if source.text != "odd = 1" else 1 / 0

    monkeypatch.setattr(CaseJudge, "verdict", counting)
    for learner, source in {"a": "fixed", "b": "odd = 1", "c": "fixed"}.items():
        put(tmp_path / learner / "n.ipynb", notebook(source))
    assert [line["passed"] for line in graded(tmp_path).values()] == [True, False, True]
    assert len(judged) == 2


def test_work_that_is_alike_is_judged_and_shrunk_once(tmp_path, monkeypatch):
    calls = []

    def counted(owner, name):
        method = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda *given, **named: calls.append(name) or method(*given, **named)
        )

    counted(CaseJudge, "verdict")
    counted(Search, "smallest_failure")
    monkeypatch.setattr(grading, "in_parallel", map)
    for number, role in enumerate(["fixed", "fixed", "attempt", "attempt"]):
        put(tmp_path / str(number) / "n.ipynb", notebook(f"# {number}\n{program(role)}"))
    assert [line["passed"] for line in graded(tmp_path).values()] == [True, True, False, False]
    assert (calls.count("verdict"), calls.count("smallest_failure")) == (3, 1)


def test_the_limit_on_copies_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "MOST_REPAIRS", 2)
    for number in range(3):
        put(tmp_path / "a" / f"{number}.ipynb", notebook(f"x = {number}"))
    assert "Only 2 of the 3" in graded(tmp_path)["a", RURAL]["reason"]


def test_own_lessons_come_from_the_instructor_alone(tmp_path, own_lesson):
    hand_ins, ran = tmp_path / "in", tmp_path / "ran"
    put(hand_ins / "a" / "n.ipynb", renamed(notebook("fixed"), "old-name"))
    put(hand_ins / "b" / "n.ipynb", renamed(notebook("attempt"), "my-lesson"))
    theirs = shutil.copytree(own_lesson, hand_ins / "b" / "lessons" / own_lesson.name)
    put(theirs / "inputs.py", f"open({str(ran)!r}, 'w')".encode())
    assert "--lessons" in graded(hand_ins)["b", "my-lesson"]["reason"]
    found = graded(hand_ins, "--lessons", own_lesson)
    assert {key: line["passed"] for key, line in found.items()} == {
        ("a", "my-lesson"): True,
        ("b", "my-lesson"): False,
    }
    assert not ran.exists()


@needs_published_records
def test_an_imported_lesson_is_graded_from_its_record_file(tmp_path):
    record = PUBLISHED / "FA-45211.json"
    (family,) = resolve(str(record))
    for role in ("fixed", "attempt"):
        content = lesson_notebook(family)
        repair_cell(content)["source"] = family.programs[role]
        put(tmp_path / role / "n.ipynb", content)
    found = graded(tmp_path, "--lessons", record, "--html", tmp_path / "report.html")
    assert found["fixed", family.id]["passed"] and not found["attempt", family.id]["passed"]


def test_a_workshop_folder_says_what_is_missing(tmp_path):
    Workbook(tmp_path / "ws" / "instructor").write_settings(lessons=[PATHS, RURAL], presenter=True)
    put(tmp_path / "in" / "a" / "n.ipynb", notebook("fixed"))
    found = graded(tmp_path / "in", "--lessons", tmp_path / "ws")
    assert [(x["lesson"], x["status"]) for x in found.values()] == [
        (PATHS, "missing"),
        (RURAL, "passed"),
    ]


def test_a_whole_untouched_course_does_not_drown_the_results(tmp_path):
    update_folder(tmp_path / "in" / "a")
    put(tmp_path / "in" / "a" / f"{RURAL}.ipynb", notebook("fixed"))
    count = len(Workbook(tmp_path).families())
    assert len(graded(tmp_path / "in")) == count
    result = cli("grade", tmp_path / "in", "--html", tmp_path / "r", "--csv", tmp_path / "c")
    page, table = ((tmp_path / name).read_text(encoding="utf-8") for name in "rc")
    assert all(RURAL in text and PATHS not in text for text in (result.output, page, table))
    assert all(f"Left out: {count - 1} lessons" in text for text in (result.output, page))


@pytest.mark.parametrize(
    "flags, told",
    [
        (["--html", "in/a/report.html"], "would change a hand-in"),
        (["--feedback", "in/a/pages"], "would change a hand-in"),
        (["--html", "x", "--csv", "x"], "same file"),
        (["--column", "x"], "needs --roster"),
        (["--timeout", "nan"], "--timeout"),
        (["--lessons", "nowhere"], "nowhere"),
        (["--lessons", "in/a/n.ipynb"], "n.ipynb"),
    ],
)
def test_unusable_arguments(tmp_path, monkeypatch, flags, told):
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "in" / "a" / "n.ipynb", notebook("fixed"))
    result = cli("grade", "in", *flags)
    assert result.exit_code == 2 and told in result.stderr and not result.stdout


def test_a_folder_without_hand_ins_is_unusable(tmp_path):
    put(tmp_path / "n.ipynb", notebook("fixed"))
    result = cli("grade", tmp_path)
    assert result.exit_code == 2 and "sub-folder or a zip" in result.stderr


@pytest.mark.parametrize("told_by", ["the workshop", "ids", "the hand-ins"])
def test_a_lesson_that_was_not_assigned_does_not_count(tmp_path, told_by):
    folders = [tmp_path / "ws", tmp_path / "in" / "a", tmp_path / "in" / "b"]
    for folder in folders if told_by == "the hand-ins" else folders[:1]:
        Workbook(folder).write_settings(lessons=[RURAL], presenter=False)
    for folder in folders[1:]:
        put(folder / "n.ipynb", notebook("fixed"))
    put(folders[1] / "more.ipynb", notebook("fixed", PATHS))
    put(folders[2] / "more.ipynb", notebook("attempt", PATHS))
    flags = {"the workshop": ["--lessons", folders[0]], "ids": ["--lessons", RURAL]}
    result = cli("grade", tmp_path / "in", *flags.get(told_by, []), "--csv", tmp_path / "c")
    assert result.exit_code == 0 and result.output.count("passed 1 of 1") == 2
    assert f"NOT ASSIGNED {PATHS}: passed" in result.output
    table = csv.DictReader((tmp_path / "c").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["passed"], row["out of"]) for row in table] == [("1", "1")] * 2


def test_whether_the_fix_was_seen_and_when(tmp_path):
    acts = {"a": ["reveal", "verdict"], "b": ["verdict", "debrief"], "c": ["verdict"], "d": []}
    for learner, events in acts.items():
        put(tmp_path / learner / "n.ipynb", notebook("fixed"))
        for event in events:
            Journal(tmp_path / learner).record(RURAL, event, passed=True)
    lines = graded(tmp_path, "--csv", tmp_path / "table").values()
    assert [line["fix_seen"] for line in lines] == [True, True, False, None]
    assert [line["fix_seen_first"] for line in lines] == [True, False, False, None]
    table = csv.DictReader((tmp_path / "table").read_text(encoding="utf-8-sig").splitlines())
    assert [row[f"{RURAL} fix seen"] for row in table] == ["yes", "after passing", "no", ""]


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_an_output_keeps_its_mode_and_its_links(tmp_path):
    put(tmp_path / "in" / "a" / "n.ipynb", notebook("fixed"))
    table, page = put(tmp_path / "private.csv", b""), put(tmp_path / "page", b"")
    table.chmod(0o600)
    (tmp_path / "link.csv").symlink_to(table)
    (tmp_path / "twin").hardlink_to(page)
    cli("grade", tmp_path / "in", "--csv", tmp_path / "link.csv", "--html", tmp_path / "twin")
    assert (tmp_path / "link.csv").is_symlink() and table.stat().st_mode & 0o777 == 0o600
    assert b"a,1,1" in table.read_bytes() and b"Class report" in page.read_bytes()


def test_a_locked_output_is_named_and_costs_no_other(tmp_path, monkeypatch):
    def as_windows_does(draft, target):
        if target.name == "open.csv":
            raise PermissionError(13, "Access is denied", str(draft))
        os.replace(draft, target)

    monkeypatch.setattr(type(tmp_path), "replace", as_windows_does)
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "in" / "a" / "n.ipynb", notebook("fixed"))
    put(tmp_path / "open.csv", b"")
    result = cli("grade", "in", "--csv", "open.csv", "--html", "report.html", "--feedback", "pages")
    assert result.exit_code == 2 and "open.csv was not written" in result.stderr
    assert "passed 1 of 1" in result.stdout and (tmp_path / "open.csv").read_bytes() == b""
    assert {path.name for path in tmp_path.glob("[!.]*")} == {
        "in",
        "open.csv",
        "report.html",
        "pages",
    }


def test_grading_loads_nothing_of_jupyter(tmp_path):
    put(tmp_path / "a" / "n.ipynb", notebook())
    code = (
        "import atexit, sys, failuremap.cli\n"
        "atexit.register(lambda: print(*sys.modules))\nfailuremap.cli.main()"
    )
    ran = subprocess.run([sys.executable, "-c", code, "grade", tmp_path], capture_output=True)
    loaded = set(ran.stdout.decode().split())
    assert "failuremap.classroom.grading" in loaded
    assert not {"nbformat", "jupyter_client", "IPython", "jinja2"} & loaded
