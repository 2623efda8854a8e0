"""The widgets around the repair: its verdict, the hints, and the guard."""

from collections.abc import Sequence
from typing import Any

from failuremap.commands import python_command
from failuremap.errors import InputError
from failuremap.host import IN_BROWSER
from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story, verdicts
from failuremap.views.code import changes_to
from failuremap.views.drafts import DraftOffer
from failuremap.views.form import Button, Form, Values
from failuremap.views.panel import Panel, Screen


def check(lesson: Lesson) -> Panel:
    """It has no button to check again: what a button shows is not saved with the notebook."""
    try:
        verdict = lesson.check()
        shown, text = verdicts.verdict(verdict), verdicts.as_text(verdict)
    except InputError as error:
        shown, text = results.warnings(str(error)), str(error)
    static = h.join([shown, story.folded_hints(lesson.family)])
    return Panel([Screen(shown), *_help(lesson)], static, text)


def hints(lesson: Lesson) -> Panel:
    return Panel(_help(lesson), story.folded_hints(lesson.family), "Hints")


def _help(lesson: Lesson) -> list[Any]:
    family, shown = lesson.family, Screen()

    def draw(*more: str) -> None:
        taken, count = lesson.hints_shown, len(family.hints)
        warning = results.warnings(lesson._edition_warning if taken else "")
        shown.show(warning, story.hints(family, taken), *more)
        form.change("hint", label=f"Hint {taken + 1} of {count}", hidden=taken == count)

    def next_hint(_values: Values) -> None:
        lesson.hint()
        draw(results.warnings(lesson.unsaved))

    form = Form(Button("hint", "", action=next_hint), screen=shown)
    draw()
    return [DraftOffer(lesson).widget, shown, form]


def guard(lesson: Lesson, cases: Sequence[Sequence[Any]] | None) -> Panel:
    try:
        found = lesson.guard(cases)
    except InputError as error:
        problem = results.warnings(str(error))
        return Panel([Screen(problem)], problem, str(error))
    shown, missed, saved = results.guard(found), Screen(), Screen()

    def show_missed(_values: Values) -> None:
        if found.slip:
            lesson.reveal()
            told = h.paragraph("Your cases would let this change to the fixed code through:")
            missed.show(told, changes_to(*found.slip), results.warnings(lesson.unsaved))
            form.change("missed", hidden=True)

    def save(_values: Values) -> None:
        path = lesson.save_tests()
        what = "your repair" if lesson.yours else "the broken code, as you have no repair yet,"
        where, command = "In a terminal", python_command("-m", "pytest", str(path))
        if IN_BROWSER:
            where, command = "In a cell", f"!pytest {path}"
        saved.show(
            h.paragraph(f"Saved {what} and your cases as {path.name}. {where}, run:"),
            h.paragraph(h.mono(command)),
        )

    label = "Show one that they miss" + " (shows the fix)" * (not lesson.memory.knows_the_fix)
    can_save = bool(found.cases) and lesson.family.starter.is_cell
    form = Form(
        Button("missed", label, action=show_missed, hidden=not found.slip),
        Button("save", "Save as a pytest file", action=save, hidden=not can_save),
        screen=saved,
    )
    text = f"{found.feedback.status}: {found.feedback.detail or found.feedback.headline}"
    return Panel([Screen(shown), form, missed, saved], shown, text)
