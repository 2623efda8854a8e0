"""The widgets that come before the repair: report, predict, break it, trace and review."""

import re

import ipywidgets as widgets

from failuremap.diffs import lines_of
from failuremap.lesson.actions import Lesson
from failuremap.model import Place
from failuremap.values import shorten
from failuremap.views import html as h
from failuremap.views import results, steps, story
from failuremap.views.panel import (
    Panel,
    Screen,
    Stepper,
    button,
    dropdown,
    reporting,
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


def trace(lesson: Lesson) -> Panel:
    current = lesson.trace()
    stepper = Stepper(lambda index: steps.moment(current, index))
    stepper.load(len(current.steps))
    version = dropdown("Code", ["broken", "attempt", "yours"])
    typed, answer = input_box(lesson), Screen()
    reported = typed.value

    def retrace() -> None:
        nonlocal current
        args = () if typed.value == reported else typed_args(lesson, typed.value)
        current = lesson.trace(*args, version=version.value)
        stepper.load(len(current.steps))

    code = lesson.family.starter.code
    places = dict.fromkeys(sorted(step.place for step in current.steps if len(code) > 1)) or (
        Place(file, n) for file, text in code.items() for n in range(1, len(lines_of(text)) + 1)
    )
    texts = {place: lines_of(code[place.file])[place.line - 1].strip() for place in places}
    lines = [(f"{place}: {shorten(text, 70)}", place) for place, text in texts.items() if text]
    line = dropdown("Faulty line of the broken code", [("choose…", 0), *lines])

    def pick() -> None:
        if line.value:
            answer.show(results.feedback(lesson.pick_line(line.value.line, line.value.file)))
        else:
            answer.show(results.warnings("Choose a line first."))

    version.observe(reporting(retrace, stepper.screen), "value")
    set_visible(typed, lesson.judge.takes_input)
    children = [
        row(version, typed, button("Trace", retrace, stepper.screen)),
        stepper.controls,
        stepper.screen,
        row(line, button("This line", pick, answer)),
        answer,
    ]
    static = steps.moment(current, 0) if current.steps else h.EMPTY
    return Panel(children, static, f"Trace of the broken code: {current.outcome.brief}")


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
