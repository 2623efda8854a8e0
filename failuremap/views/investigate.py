"""The widgets that come before the repair: report, predict, break it and review."""

import re

import ipywidgets as widgets

from failuremap.errors import InputError
from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story
from failuremap.views.form import Button, Choice, Form, Text, Values
from failuremap.views.panel import Panel, Screen, set_visible
from failuremap.views.typed import input_field, recall, typed_args, typed_result

_AN_ERROR = re.compile(r"(?:raises?\s+)?(?:an?\s+)?(\w*(?:Error|Exception)|StopIteration|error)")


def report(lesson: Lesson) -> h.Static:
    example = lesson.example
    text = (
        f"{example.check.call} should give {example.check.expected!r}; got {example.outcome.brief}"
    )
    return h.Static(story.report(lesson.family, example), text)


def predict(lesson: Lesson) -> Panel:
    asked = h.paragraph("What does the broken code return for this?")
    question, answer = h.join([asked, results.given(lesson.question)]), Screen()

    def run(values: Values) -> None:
        if error := _AN_ERROR.fullmatch(values["guess"].strip()):
            name = "Exception" if error[1].lower() == "error" else error[1]
            feedback = lesson.predict(raises=name)
        else:
            feedback = lesson.predict(typed_result(lesson, values["guess"]))
        answer.show(results.feedback(feedback))

    form = Form(
        Text("guess", "It returns", placeholder="a value, or the name of an error"),
        Button("run", "Run it", action=run, primary=True),
        screen=answer,
    )
    if earlier := lesson.memory.last("predict"):
        recall(lesson, form, run, guess=earlier.answer)
    return Panel([Screen(question), form, answer], question, f"Predict {lesson.question.call}")


def break_it(lesson: Lesson) -> Panel:
    answer = Screen()

    def run(values: Values) -> None:
        args, result = typed_args(lesson, values["input"]), typed_result(lesson, values["result"])
        answer.show(results.feedback(lesson.break_it(*args, expected=result)))

    form = Form(
        input_field(lesson),
        Text("result", "Right result", placeholder="what the contract asks for", new_row=True),
        Button("run", "Try to break it", action=run, primary=True),
        screen=answer,
    )
    if earlier := lesson.memory.last("break"):
        recall(lesson, form, run, input=earlier.answer, result=earlier.expected)
    return Panel([form, answer], h.EMPTY, "Break it: give an input and its right result.")


def review(lesson: Lesson) -> Panel:
    proposal, answer = story.proposal(lesson.family), Screen()

    def decide(values: Values) -> None:
        args = typed_args(lesson, values["input"])
        if values["approve"] is None:
            raise InputError("Choose Approve or Reject.")
        answer.show(results.feedback(lesson.review(*args, approve=values["approve"])))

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
    opener = Form(Button("open", "Show the patch", action=uncover), screen=answer)
    set_visible(body, False)
    if earlier := lesson.memory.last("review"):
        uncover()
        recall(lesson, form, decide, input=earlier.answer, approve=bool(earlier.approve))
    return Panel([opener, body, answer], h.folded("Show the patch", proposal), "Review the patch.")
