"""The explanations, the probes, and what the learner has seen and ruled out."""

import re
from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.errors import InputError
from failuremap.core.values import read_value
from failuremap.lesson.lesson import Lesson
from failuremap.steps.hypothesis import HypothesisStep
from failuremap.steps.step import letter
from failuremap.views import results
from failuremap.views.code import listing
from failuremap.views.form import Button, Choice, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import headed
from failuremap.views.show import view

_AN_ERROR = re.compile(r"(?:raises\s+)?(\w*(?:Error|Exception))|raises\s+(\w+)")


@view
def hypothesis(lesson: Lesson) -> Panel:
    step = lesson.step(HypothesisStep)
    standing, code, answer = Screen(), Screen(), Screen()

    def refresh() -> None:
        asked = lesson.history.answers("probe")
        predictions = {e.number: e.answer for e in asked if e.number in step.probes}
        claimed = {event.answer for event in lesson.history.answers("rule_out") if event.passed}
        out = [name for name in letters if name in claimed and step.assess(name, predictions).right]
        standing.show(_explanations(step, out), _seen(step, predictions))

    def choose(values: Values) -> None:
        probe = step.probes[values["probe"]]
        code.show(h.paragraph(h.with_code(probe.question)), listing(probe.code))

    def run(values: Values) -> None:
        prediction = _prediction(values["prediction"])
        answer.show(results.feedback(step.probe(chooser.values["probe"], prediction)))
        refresh()

    def rule_out(values: Values) -> None:
        answer.show(results.feedback(step.rule_out(values["explanation"])))
        refresh()

    letters = [letter(index) for index in range(len(step.table.explanations))]
    questions = [(f"{n}. {probe.question.replace('`', '')}", n) for n, probe in step.probes.items()]
    chooser = Form(Choice("probe", "Probe", options=questions, action=choose), screen=answer)
    form = Form(
        Text("prediction", "I predict", placeholder="a value, or an error's name"),
        Button("run", "Run it", action=run, primary=True),
        Choice("explanation", "Explanation", options=[(n, n) for n in letters], new_row=True),
        Button("rule_out", "Rule it out", action=rule_out),
        screen=answer,
    )
    refresh()
    choose(chooser.values)
    probes = (h.folded(text, listing(step.probes[number].code)) for text, number in questions)
    static = h.join([_explanations(step, []), *probes])
    text = f"{len(letters)} explanations, and {len(questions)} probes."
    return Panel([standing, chooser, code, form, answer], static, text)


def _prediction(typed: str) -> Any:
    if error := _AN_ERROR.fullmatch(typed.strip()):
        return f"raises {error[1] or error[2]}"
    if not typed.strip():
        raise InputError("Predict the probe's result first. A wrong prediction costs nothing.")
    return read_value(typed)


def _explanations(step: HypothesisStep, out: list[str]) -> Markup:
    parts = []
    for index, explanation in enumerate(step.table.explanations):
        name, text = letter(index), h.with_code(explanation.text)
        said = h.faint(h.tag("s", text), " Ruled out.") if name in out else text
        parts.append(h.paragraph(h.strong(f"{name}. "), said))
    if len(out) == len(step.table.explanations) - 1:
        (left,) = {letter(index) for index in range(len(out) + 1)} - {*out}
        parts.append(results.answer(True, f"Only {left} is left. Now you know where to look."))
    return h.join(parts)


def _seen(step: HypothesisStep, predictions: dict[int, str]) -> Markup:
    rows = [
        [
            h.cell(f"{number}. ", h.with_code(step.probes[number].question)),
            h.cell(h.mono(prediction)),
            h.cell(results.value(step.result(number))),
        ]
        for number, prediction in sorted(predictions.items())
    ]
    return headed(("Probe", "You predicted", "It gave"), rows) if rows else h.EMPTY
