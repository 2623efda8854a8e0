"""Each step as a learner meets it, and as the audit does."""

import shutil
from dataclasses import replace

import pytest

from failuremap.core.errors import InputError
from failuremap.model import Limits
from failuremap.notebook.compose import lesson_notebook
from failuremap.steps import STEPS
from failuremap.steps.profile import ProfileStep
from failuremap.views.notebook import NotebookLesson
from failuremap.workbook.folder import judge_for
from failuremap.workbook.journal import Journal
from failuremap.workbook.progress import standings
from tests.steps.tally import family_in, lesson_in
from tests.views.user import User

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(params=[True, False], ids=["package", "cell"])
def lesson(request, tmp_path):
    return lesson_in(tmp_path, package=request.param)


def reopened(lesson):
    return NotebookLesson(lesson.family, lesson.folder)


def test_the_report_gives_no_failing_call(lesson):
    shown = lesson.show.report()
    assert "[1, 1]" not in repr(shown) + shown._repr_html_()


def test_reduce_tells_how_small_a_part_is(lesson):
    user = User(lesson.show.reduce())
    assert "It fails with 201 lines of 201" in user.click("Try them")
    user.set("Keep lines", "2 - 100")
    assert "No failure with 99 lines" in user.click("Try them")
    assert lesson.reduce([9, 10, 202]).status == "exposed"
    assert lesson.reduce("9 to 9, 202").right
    assert lesson.reduce("1, 202 9").right
    again = User(reopened(lesson).show.reduce())
    assert "It fails with 2 lines" in again.text
    assert again.control("Keep lines")["value"] == "1, 202 9"


@pytest.mark.parametrize("keep", ["", "0", "9-3", "1-9999", "3;4", "absent.csv", [1.5], 10**30])
def test_reduce_refuses_what_names_no_lines(tmp_path, keep):
    with pytest.raises(InputError):
        lesson_in(tmp_path, package=False).reduce(keep)


def test_reduce_takes_a_copy_and_keeps_an_edited_file(lesson):
    folder = lesson.folder / "off"
    (folder / "mine.csv").write_bytes(b"\xef\xbb\xbfamount\r\n4\r\n4\r\n")
    assert lesson.reduce("mine.csv").right and lesson.reduce("off/mine.csv").right
    (folder / "stock.csv").write_text("many\n", encoding="utf-8")
    assert lesson.reduce("stock.csv").status == "outside contract"
    assert "yours differs" in reopened(lesson).reduce("9, 202").notes[0]
    assert (folder / "stock.csv").read_text(encoding="utf-8") == "many\n"


def test_only_a_probe_that_was_run_rules_anything_out(lesson):
    assert not lesson.rule_out("A").right
    assert "quotes" in lesson.probe(1, "5").detail
    assert "quotes" not in lesson.probe(1, 0).detail
    assert [lesson.rule_out(name).right for name in "abC"] == [True, False, False]
    user = User(reopened(lesson).show.hypothesis())
    assert user.text.count("Ruled out") == 1
    assert "Predict the probe's result first" in user.click("Run it")
    for probe, prediction in (("3", "TypeError"), ("2", "5")):
        user.set("Probe", probe)
        user.set("I predict", prediction)
        assert "As you predicted" in user.click("Run it")
    user.set("Explanation", "C")
    assert "Only B is left" in user.click("Rule it out")


def test_profile_counts_calls_at_two_sizes(lesson):
    calls = {row.function: row.calls for row in lesson.profile()}
    assert calls["weigh"] == (20 * 21 // 2, 40 * 41 // 2)
    assert "Follow its callers" in lesson.name_function("weigh").detail
    with pytest.raises(InputError, match="not one function's name"):
        lesson.name_function("otal")
    assert lesson.name_function("total()").right
    user = User(reopened(lesson).show.profile())
    assert "Yes: total" in user.text
    assert "There is no repair yet" in user.click("Profile my repair")


def test_namesakes_in_a_profile_share_a_row(tmp_path):
    lesson = lesson_in(tmp_path, package=False)
    source = "def total(xs):\n    return sum(map(lambda x: x, xs)) + sum(map(lambda x: 0, [1]))"
    rows = lesson.step(ProfileStep).rows(lesson.family.starter.of(source))
    assert [row.calls for row in rows if "lambda" in row.function] == [(21, 41)]


def test_backticks_in_an_authors_reason_mark_code(lesson):
    user = User(NotebookLesson(lesson.family, lesson.folder).show.profile())
    user.set("At fault", "total")
    assert "looks through all that" in user.click("Name it")
    assert ">all</code>" in user.markup


def test_an_answer_to_an_earlier_edition_is_not_called_wrong(tmp_path):
    lesson = lesson_in(tmp_path, package=False)
    assert lesson.name_function("total").right
    moved = family_in(tmp_path, package=False, swap=('["total"]', '["weigh"]'))
    assert "Twice the input" not in User(NotebookLesson(moved, lesson.folder).show.profile()).text


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("return True", "not attempted"),
        ("return result >= 0", "too weak"),
        ("return result > 0", "too strong"),
        ("assert result >= sum(amounts)", "right"),
        ("return helper(result)", "fault"),
        ("return (", "fault"),
        ("input()", "fault"),
    ],
)
def test_a_property_is_tried_on_each_version(lesson, body, status):
    assert lesson.invariant(f"def holds(result, amounts):\n    {body}").feedback.status == status


def test_a_property_that_never_ends_is_stopped(tmp_path):
    family = family_in(tmp_path, package=False)
    hasty = replace(family, contract=replace(family.contract, limits=Limits(seconds=0.2)))
    trial = NotebookLesson(hasty, tmp_path).invariant("def holds(*_):\n    while True: pass")
    assert trial.feedback.status == "fault"


def test_a_property_brings_its_cell_along(lesson):
    path = lesson.folder / "cell.py"
    source = (
        "from math import fsum\ndef mine(result, amounts):\n    return result == fsum(amounts)\n"
    )
    path.write_text(source + "shown = lesson.show.invariant(\n    mine)\n", encoding="utf-8")
    names = {"lesson": lesson}
    exec(compile(path.read_text(encoding="utf-8"), path, "exec"), names)
    assert "It catches the attempt as well" in User(names["shown"]).text


@pytest.mark.parametrize(
    ("patch", "amounts", "approve", "status"),
    [
        ("A", [1, 1], False, "proved"),
        ("A", [1, 1], True, "wrongly approved"),
        ("A", [1, 2, 1], True, "wrongly approved"),
        ("A", [1, 2, 1], False, "not proved"),
        ("B", [1, 1], True, "proved"),
        ("B", [1, 2], True, "not proved"),
        ("B", [1, 1], False, "not proved"),
        ("B", "12", False, "outside contract"),
    ],
)
def test_a_decision_on_a_patch_needs_evidence(tmp_path, patch, amounts, approve, status):
    lesson = lesson_in(tmp_path, package=False)
    assert lesson.review_patch(patch, amounts, approve=approve).status == status


def test_patches_wait_to_be_asked_for_and_decisions_come_back(lesson):
    user = User(lesson.show.patches())
    assert "Patch A" not in user.text
    assert "<b>Few</b>" in user.click("Show the patches")
    user.click("Reject A")
    user.click("Approve B")
    text = User(reopened(lesson).show.patches()).text
    assert "Rejected patch A" in text
    assert "Approved patch B" in text


def test_saved_views_do_not_depend_on_answers_or_times(lesson):
    def saved(lesson):
        names = {"reduce", "hypothesis", "bisect", "profile", "patches"} & {*lesson.family.steps}
        bundles = (getattr(lesson.show, name)()._repr_mimebundle_() for name in sorted(names))
        return [(bundle["text/html"], bundle["text/plain"]) for bundle in bundles]

    before = saved(lesson)
    lesson.reduce("9, 202")
    lesson.probe(1, 5)
    lesson.rule_out("A")
    lesson.name_function("total")
    lesson.review_patch("A", [1, 1], approve=False)
    assert saved(reopened(lesson)) == before
    assert len(Journal(lesson.folder).read().events) == 5


def test_an_answer_counts_as_reaching_its_step(lesson):
    lesson.probe(1, 5)
    events = Journal(lesson.folder).read().events
    assert standings([lesson.family], events, events[0].time)[0].step == "hypothesis"


def test_a_lesson_without_the_step_says_so(tmp_path):
    assert "no step 'bisect'" in User(lesson_in(tmp_path, package=False).show.bisect()).text


def test_the_notebook_has_a_cell_for_each_step(tmp_path):
    code = [cell.source for cell in lesson_notebook(family_in(tmp_path)).cells]
    assert "lesson.show.bisect()" in code
    assert any(text.startswith("def holds") and text.endswith("invariant(holds)") for text in code)


@needs_git
def test_a_sound_lesson_draws_no_complaint(lesson):
    steps = [STEPS[name](lesson.judge) for name in lesson.family.tables]
    assert [complaint for step in steps for complaint in step.complaints()] == []
    assert "Keep `9, 202`" in steps[0].solution()
    assert "Probe 1 rules out A. B is right." in steps[1].solution()


@needs_git
@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "old", "new", "complaint"),
    [
        ("reduce", "[9, 202]", "[8, 202]", "not a valid input that fails"),
        ("reduce", "[9, 202]", "[8, 9, 202]", "Take that line out"),
        ("hypothesis", '["0", "5", "5"]', '["0", "4", "5"]', "probe 1 gives 5"),
        ("hypothesis", '["0", "5", "5"]', '["5", "5", "5"]', "no probe rules out explanation A"),
        ("profile", "range(size)", "[1] * size", "calls in the broken program"),
        ("profile", '["total"]', '["totals"]', "never called"),
        ("invariant", "result == sum", "result <= sum", "`answer` is not right"),
        ("invariant", "return True", "return False", "`starter` must run"),
        ("patches", "right = false", "right = true", "A has `right = true`"),
        ("bisect", "== 2", "> 0", "does not find the culprit"),
        ("bisect", 'starter = "import tally"', 'starter = "import taly"', "`starter` must run"),
        ("bisect", 'new = "kept.append(amount)"', 'new = "pass"', "fails at the commit"),
    ],
)
def test_the_audit_runs_what_an_author_claims(tmp_path, step, old, new, complaint):
    judge = judge_for(family_in(tmp_path, swap=(old, new)))
    assert complaint in " ".join(STEPS[step](judge).complaints())
