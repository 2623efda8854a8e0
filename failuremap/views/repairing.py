"""The widgets around the repair: check it, and guard it."""

from collections.abc import Callable, Sequence
from typing import Any

from failuremap.errors import InputError
from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story
from failuremap.views.panel import Panel, Screen, button, row, set_visible


def check(lesson: Lesson, after_check: Callable[[], None]) -> Panel:
    family, answer = lesson.family, Screen()
    hints = Screen(story.hints(family, lesson.hints_shown))

    def check_again() -> None:
        answer.show(h.paragraph(h.faint("Checking…")))
        answer.show(results.verdict(lesson.bench, lesson.check()))
        after_check()

    def next_hint() -> None:
        lesson.hint()
        hints.show(story.hints(family, lesson.hints_shown), results.warnings(lesson.unsaved))
        hint_button.disabled = lesson.hints_shown == len(family.hints)

    hint_button = button("Hint", next_hint, hints)
    hint_button.disabled = lesson.hints_shown == len(family.hints)
    verdict = lesson.check()
    shown = results.verdict(lesson.bench, verdict)
    answer.show(shown)
    after_check()
    children = [answer, row(button("Check again", check_again, answer), hint_button), hints]
    static = h.join([shown, story.folded_hints(family)])
    return Panel(children, static, f"{verdict.status}: {verdict.reason}")


def guard(lesson: Lesson, cases: Sequence[Sequence[Any]]) -> Panel:
    try:
        found = lesson.guard(cases)
    except InputError as error:
        problem = results.warnings(str(error))
        return Panel([Screen(problem)], problem, str(error))
    shown, saved = results.guard(lesson.bench, found), Screen()

    def save() -> None:
        name = lesson.save_tests().name
        saved.show(
            h.paragraph("Saved your code and cases. Run them with ", h.mono(f"pytest {name}"))
        )

    offer = row(button("Save as a pytest file", save, saved))
    set_visible(offer, bool(found.pytest_source))
    text = f"{found.feedback.status}: {found.feedback.detail or found.feedback.headline}"
    return Panel([Screen(shown), offer, saved], shown, text)
