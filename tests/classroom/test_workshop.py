import ast
import html
import json
import os
import re
import subprocess
from itertools import pairwise

import pytest

from failuremap.classroom.workshop.guide import chapter_on
from failuremap.classroom.workshop.plan import plan_from, plan_of
from failuremap.course.index import course
from failuremap.lesson.lesson import Lesson
from failuremap.steps import STEPS
from failuremap.workbook.folder import Workbook
from tests.classroom.handing_in import graded, notebook, program, put, repair_cell, snapshot
from tests.support import CHESS, PUBLISHED, ROOT, RURAL, cli, judge_of, needs_published_records


def families(*ids):
    return [judge_of(name).family for name in ids]


def guide_text(folder):
    page = (folder / "instructor" / "guide.html").read_text(encoding="utf-8")
    return html.unescape(re.sub(r"<[^>]*>", "", page))


@pytest.mark.parametrize("topic", ["", "dates", "Chess", "money", "boundary", "web protocol"])
@pytest.mark.parametrize("minutes", [45, 90, 135, 240])
def test_a_chosen_plan_fits_its_time_and_keeps_contracts_apart(topic, minutes):
    plan = plan_from(course(), topic, minutes)
    assert plan.families and plan.minutes == minutes
    work = [(slot.family, slot.minutes) for slot in plan.slots if slot.activity == "Work on"]
    assert work == [(family, family.minutes) for family in plan.families]
    groups = [family.contract.evaluation_group for family in plan.families]
    assert all(one != other for one, other in pairwise(groups))


def test_a_topic_matches_the_start_of_words():
    ids = {family.id for family in plan_from(course(), "date", 600).families}
    assert "late-renewal-date" in ids and "update-never-offered" not in ids


@pytest.mark.parametrize("track", ["python", "Data", "projects", "libraries"])
def test_a_topic_may_be_a_track(track):
    assert {family.track for family in plan_from(course(), track, 240).families} == {track.lower()}


def test_a_general_workshop_opens_with_the_method_and_a_long_one_has_a_break():
    plan = plan_from(course(), "", 180)
    assert plan.families[0].opens_course
    assert "Break" in [slot.activity for slot in plan.slots]


def test_named_lessons_keep_their_order_unless_they_share_a_contract():
    assert plan_of(families(CHESS, RURAL), None).families == tuple(families(CHESS, RURAL))
    parted = plan_of(families(CHESS, RURAL, "address-left-long"), None)
    assert [family.id for family in parted.families] == [RURAL, CHESS, "address-left-long"]
    assert "order was changed" in parted.notes[0]
    assert "one contract" in plan_of(families(RURAL, "address-left-long"), None).notes[0]


@pytest.mark.parametrize(
    "arguments, told",
    [
        ([RURAL, CHESS, "--minutes", "30"], "Allow more time"),
        (["--minutes", "10"], "The shortest workshop takes"),
        (["--topic", "knitting"], "Dates and schedules"),
        (["undeliverable-male"], RURAL),
    ],
)
def test_what_cannot_be_planned_writes_nothing(tmp_path, arguments, told):
    result = cli("workshop", *arguments, "-o", tmp_path / "ws")
    assert result.exit_code == 2 and told in result.stderr
    assert not (tmp_path / "ws").exists()


def test_a_workshop_has_the_answers_apart_and_is_never_overwritten(tmp_path):
    result = cli("workshop", RURAL, "-o", tmp_path)
    assert result.exit_code == 0 and "not for exams" in result.output
    attendees, family = tmp_path / "attendees", judge_of(RURAL).family
    handed_out = {path.name for path in attendees.iterdir()}
    assert {"00-start.ipynb", family.notebook, "README.txt"} <= handed_out
    assert "guide.html" not in handed_out
    assert not Workbook(attendees).settings().presenter
    assert Workbook(tmp_path / "instructor").settings().presenter
    assert (tmp_path / "instructor" / family.notebook).exists()
    guide = guide_text(tmp_path)
    proof = judge_of(RURAL).verdict(program("attempt")).counterexample
    for text in (family.cause, family.attempt_fault, *family.hints, proof.check.call, "0:10"):
        assert text.replace("`", "") in guide


def test_a_lesson_is_added_to_a_workshop_and_edits_stay(tmp_path):
    cli("workshop", RURAL, "-o", tmp_path)
    edited = put(tmp_path / "attendees" / f"{RURAL}.ipynb", notebook("# Begin here"))
    settings = tmp_path / "instructor" / "workbook.toml"
    put(settings, settings.read_bytes() + b"# Room 4")
    before = edited.read_bytes()
    assert cli("workshop", CHESS, "-o", tmp_path).exit_code == 0
    assert edited.read_bytes() == before and settings.read_bytes().endswith(b"# Room 4")
    for folder in (tmp_path / "attendees", tmp_path / "instructor"):
        assert Workbook(folder).settings().lessons == [RURAL, CHESS]
        assert (folder / f"{CHESS}.ipynb").exists()
    assert all(family.title in guide_text(tmp_path) for family in families(RURAL, CHESS))


@pytest.mark.parametrize("name", ["attendees/notes.txt", "instructor/guide.html"])
def test_a_folder_with_other_work_is_left_alone(tmp_path, name):
    if "guide" in name:
        Workbook(tmp_path / "instructor").write_settings(lessons=[RURAL], presenter=True)
    put(tmp_path / name, b"Mine")
    before = snapshot(tmp_path)
    assert cli("workshop", CHESS, "-o", tmp_path).exit_code == 2 and snapshot(tmp_path) == before


def test_the_guides_near_misses_and_its_test_do_what_it_says():
    chapter = chapter_on(judge_of(RURAL).family)
    judge, programs = chapter.judge, chapter.judge.family.versions
    assert chapter.near_misses
    for source, verdict in chapter.near_misses:
        proof = verdict.counterexample
        assert judge.call(source, proof.check.args).value == proof.outcome.value
        assert judge.call(programs["fixed"], proof.check.args).value != proof.outcome.value


def test_the_guides_answers_are_accepted_and_its_commands_run(tmp_path):
    cli("workshop", RURAL, "-o", tmp_path / "my workshop")
    guide, lesson = guide_text(tmp_path / "my workshop"), Lesson(*families(RURAL), tmp_path)
    headings = re.findall(r"^Step \d: (.*)", guide.partition("The contract")[2], re.MULTILINE)
    assert headings == [STEPS[step].heading for step in lesson.family.steps[1:-2]]
    assert lesson.question.call in guide
    cases = ast.literal_eval(re.search(r"cases = (\[.*?^\])", guide, re.DOTALL | re.MULTILINE)[1])
    assert lesson.guard(cases).feedback.right
    trace = guide.partition("At fault")[2].partition("Reject")[0]
    assert all(program("broken").split("\n")[at.line - 1] in trace for at in lesson.family.faulty)
    put(tmp_path / "hand-ins" / "a" / "n.ipynb", notebook("fixed"))
    command = re.search(r"Beside that folder, run:(.*)", guide)[1].strip().removeprefix("& ")
    # After `python run.py`, nothing of ours is on the PATH.
    environment = os.environ | {"PATH": "", "PYTHONPATH": str(ROOT)}
    subprocess.run(command, shell=True, cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "report.html").exists() and (tmp_path / "feedback" / "a.html").exists()


def test_a_lesson_whose_fix_fails_is_not_taught(tmp_path, own_lesson):
    put(own_lesson / "my_lesson" / "checks.py", b"VARIANTS = [[('wrong', 'RR 1', '?')]] * 5")
    result = cli("workshop", own_lesson, "-o", tmp_path / "ws")
    assert result.exit_code == 2 and "its fix fails" in result.stderr
    assert not (tmp_path / "ws").exists()


@pytest.mark.slow
def test_an_authors_lesson_goes_from_workshop_to_grade(tmp_path, own_lesson):
    assert cli("workshop", own_lesson, "-o", tmp_path / "ws").exit_code == 0
    content = json.loads((tmp_path / "ws" / "attendees" / "my-lesson.ipynb").read_bytes())
    repair_cell(content)["source"] = program("fixed")
    put(tmp_path / "in" / "a" / "n.ipynb", content)
    assert graded(tmp_path / "in", "--lessons", tmp_path / "ws")["a", "my-lesson"]["passed"]


@pytest.mark.slow
@needs_published_records
def test_a_record_file_makes_a_workshop(tmp_path):
    assert cli("workshop", PUBLISHED / "FA-45211.json", "-o", tmp_path).exit_code == 0
    (family,) = Workbook(tmp_path / "attendees").families()
    assert family.cause in guide_text(tmp_path)
