"""How strong the learner's regression cases or tests are."""

from collections.abc import Sequence
from typing import Any

from failuremap.core import html as h
from failuremap.core.backend import backend
from failuremap.lesson.lesson import Lesson
from failuremap.steps.guard import GuardStep
from failuremap.views import results
from failuremap.views.code import changes_to
from failuremap.views.form import Button, Form, Values
from failuremap.views.library_code import saved_without_code
from failuremap.views.panel import Panel, Screen
from failuremap.views.show import until_changed, view


@view
def guard(lesson: Lesson, cases: Sequence[Sequence[Any]] | None = None) -> Panel:
    step = lesson.step(GuardStep)
    found = step.guard(cases)
    shown, missed, saved = results.guard(found), Screen(), Screen()

    def show_missed(_values: Values) -> None:
        if found.missed_change:
            lesson.reveal()
            told = h.paragraph("Your cases would let this change to the fixed code through:")
            missed.show(told, changes_to(*found.missed_change), results.warnings(lesson.unsaved))
            form.change("missed", hidden=True)

    def save(_values: Values) -> None:
        path = step.save_tests()
        what = "your repair" if lesson.repair else "the broken code, as you have no repair yet,"
        where, command = backend().pytest_command(path)
        saved.show(
            h.paragraph(f"Saved {what} and your cases as {path.name}. {where}, run:"),
            h.paragraph(h.mono(command)),
        )

    label = "Show one that they miss" + " (shows the fix)" * (not lesson.history.knows_the_fix)
    can_save = bool(found.pytest_source)
    form = Form(
        Button("missed", label, action=show_missed, hidden=not found.missed_change),
        Button("save", "Save as a pytest file", action=save, hidden=not can_save),
        screen=saved,
    )
    text = f"{found.feedback.status}: {found.feedback.detail or found.feedback.headline}"
    screen = Screen(shown)
    on_change = until_changed(lesson, screen) if found.tests or found.cases else None
    panel = Panel([screen, form, missed, saved], shown, text, on_change)
    return saved_without_code(panel, lesson.family)
