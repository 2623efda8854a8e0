"""Each patch, with a box for evidence and two buttons."""

from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.migrate import as_call
from failuremap.steps.patches import PatchesStep
from failuremap.steps.step import letter
from failuremap.views import results
from failuremap.views.code import changes_to
from failuremap.views.form import Button, Form, Values
from failuremap.views.panel import Panel, Screen, set_visible
from failuremap.views.show import view
from failuremap.views.typed import input_field, recall, typed_args
from failuremap.workbook.journal import Event

_OPEN = "Show the patches (points at the fault)"


@view
def patches(lesson: Lesson) -> Panel:
    """The patches point at the faulty line, so they wait until the learner asks."""
    step, earlier = lesson.step(PatchesStep), lesson.history.answers("patches")
    indexes = range(len(step.table))
    body = widgets.VBox([part for at in indexes for part in _review(lesson, step, at, earlier)])

    def uncover(_values: Values) -> None:
        set_visible(body, True)
        set_visible(opener, False)

    opener = Form(Button("open", _OPEN, action=uncover), screen=Screen())
    set_visible(opener if earlier else body, False)
    static = h.folded(_OPEN, *(_proposal(step, index) for index in indexes))
    return Panel([opener, body], static, f"Review {len(step.table)} patches.")


def _proposal(step: PatchesStep, index: int) -> Markup:
    patch = step.table[index]
    title = h.strong(f"Patch {letter(index)}. ")
    note = h.tag("div", title, "“", h.with_code(patch.note), "”", style="margin:14px 0 6px")
    return h.join([note, changes_to(step.family.starter, patch.program)])


def _review(lesson: Lesson, step: PatchesStep, index: int, answers: list[Event]) -> list[Any]:
    name, answer = letter(index), Screen()
    earlier = [event for event in answers if event.number == index + 1][-1:]

    def decide(values: Values, approve: bool) -> None:
        args = typed_args(lesson, values["input"])
        answer.show(results.feedback(step.review_patch(name, *args, approve=approve)))

    form = Form(
        input_field(lesson, f"Input for {name}"),
        Button("approve", f"Approve {name}", action=partial(decide, approve=True)),
        Button("reject", f"Reject {name}", action=partial(decide, approve=False)),
        screen=answer,
    )
    for event in earlier:
        recall(
            lesson,
            form,
            partial(decide, approve=event.approve),
            input=as_call(event.answer, lesson.family),
        )
    return [Screen(_proposal(step, index)), form, answer]
