"""A box for an input, and one for its right result."""

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.steps.break_it import BreakStep
from failuremap.views import results
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.show import view
from failuremap.views.typed import input_field, recall, typed_args, typed_result


@view
def break_it(lesson: Lesson) -> Panel:
    answer, is_snippet = Screen(), lesson.family.takes_snippets

    def run(values: Values) -> None:
        args = typed_args(lesson, values["input"])
        result = None if is_snippet else typed_result(lesson, values["result"])
        answer.show(results.feedback(lesson.step(BreakStep).break_it(*args, expected=result)))

    form = Form(
        input_field(lesson),
        Text(
            "result",
            "Right result",
            placeholder="what the contract asks for",
            new_row=True,
            hidden=is_snippet,
        ),
        Button("run", "Try to break it", action=run, primary=True),
        screen=answer,
    )
    if earlier := lesson.history.last("break"):
        recall(lesson, form, run, input=earlier.answer, result=earlier.expected)
    return Panel([form, answer], h.EMPTY, "Break it: give an input and its right result.")
