"""The widgets around the repair: its verdict, the hints, and the guard."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from failuremap.commands import python_command
from failuremap.errors import InputError
from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story, verdicts
from failuremap.views.panel import Panel, Screen, button, row, set_visible


def check(lesson: Lesson) -> Panel:
    """It has no button to check again: what a button shows is not saved with the notebook."""
    try:
        verdict = lesson.check()
        shown, text = verdicts.verdict(verdict), verdicts.as_text(verdict)
    except InputError as error:
        shown, text = results.warnings(str(error)), str(error)
    static = h.join([shown, story.folded_hints(lesson.family)])
    return Panel([Screen(shown), _hints(lesson)], static, text)


def hints(lesson: Lesson) -> Panel:
    return Panel([_hints(lesson)], story.folded_hints(lesson.family), "Hints")


def _hints(lesson: Lesson) -> Any:
    family = lesson.family
    shown = Screen(story.hints(family, lesson.hints_shown))

    def next_hint() -> None:
        lesson.hint()
        shown.show(story.hints(family, lesson.hints_shown), results.warnings(lesson.unsaved))
        hint_button.disabled = lesson.hints_shown == len(family.hints)

    hint_button = button("Hint", next_hint, shown)
    hint_button.disabled = lesson.hints_shown == len(family.hints)
    return widgets.VBox([row(hint_button), shown])


def guard(lesson: Lesson, cases: Sequence[Sequence[Any]] | None) -> Panel:
    try:
        found = lesson.guard(cases)
    except InputError as error:
        problem = results.warnings(str(error))
        return Panel([Screen(problem)], problem, str(error))
    shown, saved = results.guard(found), Screen()

    def save() -> None:
        path = lesson.save_tests()
        what = "your repair" if lesson.yours else "the broken code, as you have no repair yet,"
        saved.show(
            h.paragraph(f"Saved {what} and your cases as {path.name}. In a terminal, run:"),
            h.paragraph(h.mono(python_command("-m", "pytest", str(path)))),
        )

    offer = row(button("Save as a pytest file", save, saved))
    set_visible(offer, bool(found.cases) and lesson.family.starter.is_cell)
    text = f"{found.feedback.status}: {found.feedback.detail or found.feedback.headline}"
    return Panel([Screen(shown), offer, saved], shown, text)
