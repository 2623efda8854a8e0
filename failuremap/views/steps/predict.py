"""An input, and a box for what the broken code makes of it."""

import re

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.steps.predict import PredictStep
from failuremap.views import results
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.show import view
from failuremap.views.typed import recall, typed_result

_AN_ERROR = re.compile(r"(?:raises?\s+)?(?:an?\s+)?(\w*(?:Error|Exception)|StopIteration|error)")


@view
def predict(lesson: Lesson) -> Panel:
    step = lesson.step(PredictStep)
    asked = h.paragraph("What does the broken code return for this?")
    question, answer = h.join([asked, results.given(step.question)]), Screen()

    def run(values: Values) -> None:
        if error := _AN_ERROR.fullmatch(values["guess"].strip()):
            name = "Exception" if error[1].lower() == "error" else error[1]
            feedback = step.predict(raises=name)
        else:
            feedback = step.predict(typed_result(lesson, values["guess"]))
        answer.show(results.feedback(feedback))

    form = Form(
        Text("guess", "It returns", placeholder="a value, or the name of an error"),
        Button("run", "Run it", action=run, primary=True),
        screen=answer,
    )
    if earlier := lesson.history.last("predict"):
        recall(lesson, form, run, guess=earlier.answer)
    return Panel([Screen(question), form, answer], question, f"Predict {step.question.call}")
