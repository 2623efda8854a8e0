"""The attempt as a patch, and the learner's decision on it."""

import ipywidgets as widgets
from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.errors import InputError
from failuremap.lesson.lesson import Lesson
from failuremap.model import Family
from failuremap.steps.review import ReviewStep
from failuremap.views import results
from failuremap.views.code import changes_to
from failuremap.views.form import Button, Choice, Form, Values
from failuremap.views.library_code import saved_without_code
from failuremap.views.panel import Panel, Screen, set_visible
from failuremap.views.show import view
from failuremap.views.typed import input_field, recall, typed_args

_OPEN = "Show the patch (points at the fault)"


@view
def review(lesson: Lesson) -> Panel:
    proposal, answer = _proposal(lesson.family), Screen()

    def decide(values: Values) -> None:
        args = typed_args(lesson, values["input"])
        if values["approve"] is None:
            raise InputError("Choose Approve or Reject.")
        answer.show(
            results.feedback(lesson.step(ReviewStep).review(*args, approve=values["approve"]))
        )

    def uncover(_values: Values | None = None) -> None:
        set_visible(body, True)
        opener.change("open", hidden=True)

    decisions = [("Approve", True), ("Reject", False)]
    form = Form(
        input_field(lesson, "Input, as your evidence"),
        Choice("approve", "Your decision", options=decisions, spread=True, new_row=True),
        Button("submit", "Submit the review", action=decide, primary=True),
        screen=answer,
    )
    body = widgets.VBox([Screen(proposal), form])
    # The patch points at the faulty line, so it waits until the learner asks.
    opener = Form(Button("open", _OPEN, action=uncover), screen=answer)
    set_visible(body, False)
    if earlier := lesson.history.last("review"):
        uncover()
        recall(lesson, form, decide, input=earlier.answer, approve=bool(earlier.approve))
    panel = Panel([opener, body, answer], h.folded(_OPEN, proposal), "Review the patch.")
    return saved_without_code(panel, lesson.family)


def _proposal(family: Family) -> Markup:
    attempt, words = family.versions["attempt"], h.with_code(family.patch_note)
    if attempt.release:
        note = h.paragraph(f"This change came out in {attempt.release}. In our words: ", words)
    elif family.origin:
        note = h.paragraph("We wrote this patch, and no release had it. The case for it: ", words)
    else:
        note = h.paragraph("Its author writes: “", words, "”")
    return h.join([note, changes_to(family.starter, attempt.shown)])
