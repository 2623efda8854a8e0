"""What the events add up to: how a lesson was solved, reviews, and a course that changes."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest

from failuremap.model.hashes import checks_hash
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Event, Journal
from failuremap.workbook.progress import next_up, review_for, standings
from tests.progress.learner import (
    RIGHT,
    WRONG,
    lesson_in,
    replace_in,
    standings_in,
    status,
    write_lesson,
)


def day(number):
    return datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=number)


def after(folder, *happenings, today=0):
    """Each happening is (day, lesson, event), and a verdict is a pass."""
    families = Workbook(folder).families()
    prints = {family.id: checks_hash(family) for family in families}
    events = [
        Event(format=1, time=day(n), lesson=name, event=what, passed=True, fingerprint=prints[name])
        for n, name, what in happenings
    ]
    return standings(families, events, day(today))


def suggested(found):
    suggestion = next_up(found)
    return suggestion and (suggestion.family.id, suggestion.why)


@pytest.mark.parametrize(
    "act, aid",
    [
        (lambda lesson: lesson.check(WRONG), "unaided"),
        (lambda lesson: lesson.hint(), "with hints"),
        (lambda lesson: (lesson.reveal(), lesson.hint()), "after seeing the fix"),
        (lambda lesson: lesson.trace(version="fixed"), "after seeing the fix"),
        (lambda lesson: lesson.diverge(), "after seeing the fix"),
        (lambda lesson: lesson.debrief(), "after seeing the fix"),
    ],
)
def test_help_before_the_first_pass_is_told_apart(folder, act, aid):
    act(lesson_in(folder))
    assert standings_in(folder)[0].state == "begun"
    assert lesson_in(folder).check(RIGHT).passed
    label = "solved, no help recorded" if aid == "unaided" else f"solved {aid}"
    assert [s.summary for s in standings_in(folder)] == [label, "new", "new"]


def test_help_after_the_first_pass_costs_nothing(folder):
    events = ["verdict", "hint", "reveal", "verdict"]
    assert after(folder, *((0, "alpha", event) for event in events))[0].aid == "unaided"


def test_an_event_that_was_saved_late_counts_at_its_own_time(folder):
    alpha = after(folder, (1, "alpha", "verdict"), (0, "alpha", "reveal"))[0]
    assert alpha.aid == "after seeing the fix"


def test_an_old_pass_is_not_shown_as_the_latest_result(folder):
    lesson = lesson_in(folder)
    lesson.check(RIGHT)
    lesson.check(WRONG)
    assert standings_in(folder)[0].summary == "solved, no help recorded; latest check failed"
    assert status(folder)[1]["alpha"]["latest_check_failed"]


def test_review_intervals_grow_and_then_level_off(folder):
    passes, today, intervals = [], 0, []
    for name in ["alpha", "gamma"] * 3:
        passes.append((today, name, "verdict"))
        (waiting,) = [s for s in after(folder, *passes, today=today) if s.review_at]
        assert (waiting.family.id, waiting.due) == (name, False)
        intervals.append((waiting.review_at - day(today)).days)
        today += intervals[-1]
    assert intervals == [1, 3, 7, 21, 60, 60]


def test_cramming_does_not_lengthen_the_interval(folder):
    alpha = after(folder, *((n / 10, "alpha", "verdict") for n in range(6)))[0]
    assert alpha.review_at == day(1.5)


def test_a_due_review_is_the_same_kind_in_another_domain(folder):
    write_lesson(folder, "alpha_twin")  # The same kind, but the same domain too.
    solved = (0, "alpha", "verdict")
    assert suggested(after(folder, solved, today=0.99)) == ("alpha-twin", "next in the course")
    found = after(folder, solved, today=1)
    assert (found[0].state, suggested(found)) == ("due", ("gamma", "review"))
    reviewed = after(folder, solved, (1, "gamma", "verdict"), today=1)
    assert not any(standing.due for standing in reviewed)


def test_review_prefers_an_unsolved_lesson_and_then_the_longest_unvisited(folder):
    write_lesson(folder, "delta", domain="Ports")
    found = after(folder, (0, "delta", "verdict"))
    assert review_for(found[0].family, found).id == "gamma"
    found = after(folder, (0, "delta", "verdict"), (1, "gamma", "verdict"))
    assert review_for(found[0].family, found).id == "delta"


def test_a_kind_with_one_lesson_is_reviewed_by_that_lesson(folder):
    assert suggested(after(folder, (0, "beta", "verdict"), today=1)) == ("beta", "review")


def test_continue_is_the_latest_unfinished_lesson_and_nothing_when_all_is_done(folder):
    assert suggested(after(folder)) == ("alpha", "next in the course")
    busy = after(folder, (0, "alpha", "verdict"), (1, "beta", "hint"), (2, "gamma", "predict"))
    assert suggested(busy) == ("gamma", "where you left off")
    done = [(0, name, "verdict") for name in ("alpha", "beta", "gamma")]
    assert suggested(after(folder, *done)) is None


def test_progress_survives_a_renamed_a_removed_and_a_changed_lesson(folder):
    for name in ("alpha", "beta", "gamma"):
        assert lesson_in(folder, name).check(RIGHT).passed
    written, lessons = Journal(folder).path.read_bytes(), folder / "lessons"
    renamed = (lessons / "alpha_contract/alpha").rename(lessons / "alpha_contract/omega")
    replace_in(renamed / "family.toml", "format = 1", 'format = 1\nformer_ids = ["alpha"]')
    shutil.rmtree(lessons / "beta_contract")
    replace_in(lessons / "gamma_contract/checks.py", '[("full', '[("none", 0, 0), ("full')

    to_continue, found = status(folder)
    assert {name: (one["solved"], one["recheck"]) for name, one in found.items()} == {
        "omega": ("unaided", False),
        "gamma": ("unaided", True),
    }
    assert to_continue == "gamma"
    assert Journal(folder).path.read_bytes() == written
    assert lesson_in(folder, "alpha").family.id == "omega"

    lesson_in(folder, "gamma").check(RIGHT)
    write_lesson(folder, "beta")
    to_continue, found = status(folder)
    assert (to_continue, found["beta"]["state"]) == (None, "solved")


def test_new_wording_asks_for_no_recheck(folder):
    lesson_in(folder).check(RIGHT)
    replace_in(folder / "lessons/alpha_contract/alpha/lesson.md", "floor", "stairs")
    assert standings_in(folder)[0].summary == "solved, no help recorded"


def test_a_former_id_does_not_take_the_progress_of_a_lesson_that_has_it_now(folder):
    beta = folder / "lessons/beta_contract/beta/family.toml"
    replace_in(beta, "format = 1", 'format = 1\nformer_ids = ["alpha"]')
    assert [s.solved for s in after(folder, (0, "alpha", "verdict"))] == [True, False, False]
