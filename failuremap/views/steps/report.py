"""The reported failure, and the code."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.model import Family, Markdown, Result
from failuremap.views import results
from failuremap.views.code import listing
from failuremap.views.illustrations import illustrated
from failuremap.views.library_code import saved_without_code
from failuremap.views.panel import Panel, Screen
from failuremap.views.show import view


@view
def report(lesson: Lesson) -> h.Static | Panel:
    family = lesson.family
    if "reduce" in family.steps and not family.snippet:  # Finding one is that step's work.
        return h.Static(_report(family, None), "No failing call is known.")
    example = lesson.reported
    check, shown = example.check, _report(family, example)
    subject = "The snippet" if check.snippet else check.call
    text = f"{subject} should give {check.expected!r}; got {example.outcome.brief}"
    text = f"{check.test} fails." if check.test else text
    if family.origin:
        return saved_without_code(Panel([Screen(shown)], shown, text), family)
    return h.Static(shown, text)


def _report(family: Family, example: Result | None) -> Markup:
    parts = []
    if not isinstance(family.symptom, Markdown):  # In a Markdown cell it could act as markup.
        contract = h.tag("div", family.contract.text, style="white-space:pre-wrap;margin:6px 0")
        parts = [h.paragraph(family.symptom), results.heading("The contract"), contract]
    if example:
        parts += _failure(family, example)
    driver = family.contract.driver
    about_driver = h.folded("What run does with an input", listing(driver)) if driver else h.EMPTY
    parts += _promise(family, about_driver) if family.takes_snippets else [about_driver]
    if family.starter.is_cell:
        parts += [results.heading("The code"), listing(family.starter.text)]
    return h.join(parts)


def _failure(family: Family, example: Result) -> list[Markup]:
    outcome, is_ticket = example.outcome, bool(family.snippet)
    parts = [] if is_ticket else [results.heading("What was reported")]
    parts.append(results.evidence(example, "Got", with_input=not is_ticket))
    if example.check.test:
        parts.append(h.paragraph(f"The code {outcome.told}"))
    elif outcome.fault and (is_ticket or family.contract.driver):
        parts.append(results.block(outcome.fault.traceback, from_the_end=True))
    if outcome.logged:
        parts.append(h.folded("The log of that run", results.output("Log", outcome.logged)))
    return parts


def _promise(family: Family, about_driver: Markup) -> list[Markup]:
    """The contract's first paragraph. The rest is for when it is needed."""
    first, _, rest = family.contract.text.partition("\n\n")
    folds = {
        "The contract in detail": h.join([illustrated(Markdown(rest), family), about_driver]),
        "Background": illustrated(family.primer, family),
    }
    return [
        illustrated(Markdown(first), family),
        *(h.folded(title, body) for title, body in folds.items() if body),
    ]
