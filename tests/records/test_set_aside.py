import pytest

from failuremap.core.errors import InputError
from failuremap.lesson.lesson import Lesson
from failuremap.records.families import family_of
from failuremap.views.notebook import NotebookLesson
from tests.records.test_derived_inputs import TOTAL
from tests.views.user import User


def test_an_input_is_set_aside_with_its_kind_and_that_is_remembered(tmp_path):
    lesson = Lesson(family_of([TOTAL]), tmp_path)
    answer = "def solve(xs):\n    return sum(min(x, 9) for x in xs)"
    assert lesson.check(answer).counterexample.check.call == "solve([10])"
    verdict = lesson.set_aside()
    assert verdict.passed
    assert "set aside" in verdict.notes[0]
    assert "solve([10])" in (tmp_path / "progress.jsonl").read_text(encoding="utf-8")
    reopened = Lesson(lesson.family, tmp_path)
    assert reopened.check(answer).passed
    assert reopened.check("def solve(xs): return sum(xs[:3])").status == "differs"


def test_a_lookup_table_cannot_be_set_aside_at_one_go(tmp_path):
    lesson = Lesson(family_of([TOTAL]), tmp_path)
    first = lesson.check("def solve(xs): return {2: 3, 5: 5, 3: 16, 7: 14}.get(sum(xs[:1]))")
    second = lesson.set_aside()
    assert second.status == "differs"
    assert second.counterexample.check.call != first.counterexample.check.call


def test_the_button_is_offered_only_while_the_repair_differs(tmp_path):
    lesson = NotebookLesson(family_of([TOTAL]), tmp_path)
    user = User(lesson.show.hints())
    assert not any("aside" in label for label in user.labels)
    lesson.check("def solve(xs):\n    return sum(min(x, 9) for x in xs)")
    user.click(next(label for label in user.labels if "aside" in label))
    assert lesson.verdict.passed
    assert "Passed" in user.text
    assert not any("aside" in label for label in user.labels)


def test_a_fixture_cannot_be_set_aside(tmp_path):
    lesson = Lesson(family_of([TOTAL]), tmp_path)
    lesson.check("def solve(xs): return 3")
    with pytest.raises(InputError):
        lesson.set_aside()
