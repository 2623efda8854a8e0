"""The widgets that come before the repair: report, predict, break it and review."""

import re

import ipywidgets as widgets

from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story
from failuremap.views.panel import (
    Panel,
    Screen,
    button,
    row,
    set_visible,
    text_box,
)
from failuremap.views.typed import input_box, typed_args, typed_result

_AN_ERROR = re.compile(r"(?:raises?\s+)?(?:an?\s+)?(\w*(?:Error|Exception)|error)")


def report(lesson: Lesson) -> h.Static:
    example = lesson.example
    text = (
        f"{example.check.call} should give {example.check.expected!r}; got {example.outcome.brief}"
    )
    return h.Static(story.report(lesson.family, example), text)


def predict(lesson: Lesson) -> Panel:
    asked = h.paragraph("What does the broken code return for this?")
    question = h.join([asked, results.given(lesson.question)])
    guess = text_box("It returns", placeholder="a value, or the name of an error")
    answer = Screen()

    def run() -> None:
        if error := _AN_ERROR.fullmatch(guess.value.strip()):
            feedback = lesson.predict(
                raises="Exception" if error[1].lower() == "error" else error[1]
            )
        else:
            feedback = lesson.predict(typed_result(lesson, guess.value))
        answer.show(results.feedback(feedback))

    children = [Screen(question), row(guess, button("Run it", run, answer)), answer]
    return Panel(children, question, f"Predict {lesson.question.call}")


def break_it(lesson: Lesson) -> Panel:
    typed, answer = input_box(lesson), Screen()
    expected = text_box("Right result", placeholder="what the contract asks for")

    def run() -> None:
        args, result = typed_args(lesson, typed.value), typed_result(lesson, expected.value)
        answer.show(results.feedback(lesson.break_it(*args, expected=result)))

    children = [row(typed), row(expected, button("Try to break it", run, answer)), answer]
    return Panel(children, h.EMPTY, "Break it: give an input and its right result.")


def review(lesson: Lesson) -> Panel:
    proposal = story.proposal(lesson.family)
    typed, answer = input_box(lesson), Screen()

    def decide(approve: bool) -> None:
        feedback = lesson.review(*typed_args(lesson, typed.value), approve=approve)
        answer.show(results.feedback(feedback))

    def uncover() -> None:
        set_visible(body, True)
        set_visible(opener, False)

    approve = button("Approve", lambda: decide(True), answer)
    reject = button("Reject", lambda: decide(False), answer)
    body = widgets.VBox([Screen(proposal), row(typed, approve, reject)])
    # The patch points at the faulty line, so it waits until the learner asks.
    opener = row(button("Show the patch", uncover, answer))
    set_visible(body, False)
    return Panel([opener, body, answer], h.folded("Show the patch", proposal), "Review the patch.")
