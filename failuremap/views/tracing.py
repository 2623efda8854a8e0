"""The step in which the learner watches a run, and picks the faulty line."""

from failuremap.diffs import lines_of
from failuremap.lesson.actions import Lesson
from failuremap.model import Place
from failuremap.values import shorten
from failuremap.views import html as h
from failuremap.views import results, steps
from failuremap.views.panel import (
    Panel,
    Screen,
    Stepper,
    button,
    dropdown,
    reporting,
    row,
    set_visible,
)
from failuremap.views.typed import input_box, typed_args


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
