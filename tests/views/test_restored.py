"""After a restart, live widgets are as they were left, and saved forms know nothing of it."""

import json

import pytest

from failuremap.core.errors import InputError
from failuremap.core.values import read_args
from failuremap.views.notebook import NotebookLesson
from failuremap.workbook.journal import Journal
from tests.progress.learner import files_in, status
from tests.support import RURAL, judge_of
from tests.views.user import User

PROGRAMS = judge_of(RURAL).family.programs
PROJECT = "cox-pays-double"
FIXED = judge_of(PROJECT).family.versions["fixed"]
(MENDED,) = FIXED.files_unlike(judge_of(PROJECT).family.starter)
STEPS = ("predict", "break_it", "review", "hints", "compare", "debrief")


def opened(folder, name=RURAL):
    return NotebookLesson(judge_of(name).family, folder)


def saved_form(panel):
    bundle = panel._repr_mimebundle_()
    return bundle["text/html"], bundle["text/plain"]


def test_answers_feedback_and_hints_come_back(tmp_path):
    lesson = opened(tmp_path)
    users = {step: User(getattr(lesson.show, step)()) for step in STEPS}
    users["predict"].set("It returns", "KeyError")
    users["predict"].click("Run it")
    users["break_it"].set("Input", "RR456 " + "BOX 9 " * 1_000)
    users["break_it"].set("Right result", "RR 456" + " BOX 9" * 1_000)
    users["break_it"].click("Try to")
    users["review"].click("Show the patch")
    users["review"].set("Input", "RR1")
    users["review"].set("Your decision", "Approve")
    users["review"].click("Submit")
    users["hints"].click("Hint 1")
    users["hints"].click("Hint 2")
    users["compare"].click("Show the fixed code")
    users["debrief"].click("Show the debrief")
    written = Journal(tmp_path).path.read_bytes()

    again = opened(tmp_path)
    back = {step: User(getattr(again.show, step)()) for step in STEPS}
    for step, user in users.items():
        assert (back[step].text, back[step].labels) == (user.text, user.labels), step
        assert saved_form(back[step].panel) == saved_form(user.panel)
    assert back["predict"].control("It returns")["value"] == "KeyError"
    assert back["review"].control("Input")["value"] == "solve('RR1')"
    assert back["review"].control("Your decision")["value"] == 0
    assert Journal(tmp_path).path.read_bytes() == written


@pytest.mark.parametrize("answer", ["solve('RR7')", "solve(<object at 0x1>)", "solve('RR7…"])
def test_an_answer_that_cannot_be_judged_again_is_still_filled_in(tmp_path, answer):
    Journal(tmp_path).record(RURAL, "break", passed=False, answer=answer)
    user = User(opened(tmp_path).show.break_it())
    assert (user.control("Input")["value"], user.text) == (answer, "")


def test_the_last_repair_is_offered_with_the_earlier_ones(tmp_path):
    lesson = opened(tmp_path)
    user = User(lesson.show.hints())
    for role in ("attempt", "fixed", "fixed"):
        lesson.check(PROGRAMS[role])
    assert (user.labels, user.text) == (["Earlier drafts (1)", "Hint 1 of 3"], "")

    user = User(opened(tmp_path).show.hints())
    assert "not in the repair cell" in user.text
    assert "word[2:]])" in user.click("Show my last checked repair")
    assert user.control("Copy the code")["copies"] == PROGRAMS["fixed"]
    assert "word[3:]])" in user.set("Checked repair", user.control("Checked")["options"][1])
    assert user.control("Copy the code")["copies"] == PROGRAMS["attempt"]


def test_it_is_offered_while_an_older_draft_is_in_the_cell(tmp_path):
    lesson = opened(tmp_path)
    for role in ("attempt", "fixed"):
        lesson.check(PROGRAMS[role])
    lesson = opened(tmp_path)
    lesson.check(PROGRAMS["attempt"])
    user = User(lesson.show.hints())
    assert "not in the repair cell" in user.text
    lesson.check(PROGRAMS["fixed"])
    assert "not in the repair cell" not in user.text


@pytest.fixture
def lost_repair(tmp_path):
    lesson = opened(tmp_path, PROJECT)
    path = tmp_path / PROJECT / MENDED
    broken = path.read_bytes()
    path.write_text(FIXED.files[MENDED], encoding="utf-8")
    assert lesson.check().passed
    path.write_bytes(broken)
    return path


def bring_back(folder):
    user = User(opened(folder, PROJECT).show.hints())
    user.click(user.labels[0])
    return user.click("Bring back")


def test_a_projects_files_are_brought_back_where_there_is_no_work(tmp_path, lost_repair):
    assert "The files are back" in bring_back(tmp_path)
    assert opened(tmp_path, PROJECT).check().passed


def test_bringing_back_never_overwrites_work(tmp_path, lost_repair):
    lost_repair.write_bytes(lost_repair.read_bytes() + b"# A thought.\n")
    before = files_in(tmp_path / PROJECT)
    for number in (1, 2):
        assert f"backups/{PROJECT}-draft-{number}/" in bring_back(tmp_path)
    assert files_in(tmp_path / PROJECT) == before
    kept = tmp_path / "backups" / f"{PROJECT}-draft-1" / MENDED
    assert kept.read_text(encoding="utf-8") == FIXED.files[MENDED]


def test_a_draft_of_an_earlier_edition_is_not_mixed_with_todays_files(tmp_path):
    files = {"ledger/groups.py": "x = 1\n"}
    Journal(tmp_path).record(PROJECT, "verdict", passed=False, files=files, puzzle="earlier")
    assert "from an earlier edition" in bring_back(tmp_path)
    assert opened(tmp_path, PROJECT).repair is None
    assert list(files_in(tmp_path / "backups" / f"{PROJECT}-draft-1")) == ["ledger/groups.py"]


def test_a_draft_is_written_only_inside_its_folder(tmp_path):
    folder = tmp_path / "workbook"
    folder.mkdir()
    files = {"../../out.py": "x", str(tmp_path / "out.py"): "x", "ledger/groups.py": "x = 1\n"}
    opened(folder, PROJECT).record("verdict", passed=False, files=files)
    assert "The files are back" in bring_back(folder)
    assert not list(tmp_path.rglob("out.py"))


def test_guard_shows_the_fixed_code_only_on_a_press_that_counts(tmp_path):
    lesson = opened(tmp_path)
    user = User(lesson.show.guard([("RR12", "RR 12")]))
    assert "highlight" not in user.markup + json.dumps(saved_form(user.panel))
    user.click("Show one that they miss")
    assert "highlight" in user.markup
    lesson.check(PROGRAMS["fixed"])
    assert status(tmp_path)[1][RURAL]["solved"] == "after seeing the fix"


@pytest.mark.parametrize(
    ("typed", "is_text", "args"),
    [
        ("solve(1, [2])", False, (1, [2])),
        (" run(\n  ['a'],\n) ", False, (["a"],)),
        ("lesson.run((1, 2))", False, ((1, 2),)),
        ("solve('a, b')", True, ("a, b",)),
        ("a, b", True, ("a, b",)),
        ("'solve(1)'", True, ("solve(1)",)),
    ],
)
def test_an_input_may_be_typed_as_it_is_displayed(typed, is_text, args):
    assert read_args(typed, is_text=is_text) == args


def test_a_call_without_its_quotes_is_not_taken_for_text():
    with pytest.raises(InputError, match="Put text in quotes"):
        read_args("solve(RR1 BOX 2)", is_text=True)
