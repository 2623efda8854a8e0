"""The reported failure, and the code."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.model import Family, Markdown, Result
from failuremap.views import results
from failuremap.views.code import listing
from failuremap.views.show import view


@view
def report(lesson: Lesson) -> h.Static:
    if "reduce" in lesson.family.steps:  # Finding one is that step's work.
        return h.Static(_report(lesson.family, None), "No failing call is known.")
    example = lesson.example
    text = (
        f"{example.check.call} should give {example.check.expected!r}; got {example.outcome.brief}"
    )
    return h.Static(_report(lesson.family, example), text)


def _report(family: Family, example: Result | None) -> Markup:
    parts = []
    if not isinstance(family.symptom, Markdown):  # In a Markdown cell it could act as markup.
        contract = h.tag("div", family.contract.text, style="white-space:pre-wrap;margin:6px 0")
        parts = [h.paragraph(family.symptom), results.heading("The contract"), contract]
    driver = family.contract.driver
    if example:
        parts += [results.heading("What was reported"), results.evidence(example, "Got")]
        outcome = example.outcome
        if outcome.fault and driver and not family.origin:  # A traceback would quote the library.
            parts.append(results.output("Error", outcome.fault.traceback))
        if outcome.logged:
            parts.append(h.folded("The log of that run", results.output("Log", outcome.logged)))
    if driver:
        parts.append(h.folded("What run does with an input", listing(driver)))
    if family.starter.is_cell:
        parts += [results.heading("The code"), listing(family.starter.text)]
    return h.join(parts)
