"""The parts of a lesson that are read rather than done."""

from markupsafe import Markup

from failuremap.model import Family, Markdown, Result
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.code import changes_to, listing
from failuremap.views.illustrations import illustrated


def _heading(text: str) -> Markup:
    return h.tag("div", h.strong(text), style="margin-top:12px")


def report(family: Family, example: Result | None) -> Markup:
    parts = []
    if not isinstance(family.symptom, Markdown):  # In a Markdown cell it could act as markup.
        contract = h.tag("div", family.contract.text, style="white-space:pre-wrap;margin:6px 0")
        parts = [h.paragraph(family.symptom), _heading("The contract"), contract]
    driver = family.contract.driver
    if example:
        parts += [_heading("What was reported"), results.evidence(example, "Got")]
        outcome = example.outcome
        if outcome.fault and driver and not family.origin:  # A traceback would quote the library.
            parts.append(results.output("Error", outcome.fault.traceback))
        if outcome.logged:
            parts.append(h.folded("The log of that run", results.output("Log", outcome.logged)))
    if driver:
        parts.append(h.folded("What run does with an input", listing(driver)))
    if family.starter.is_cell:
        parts += [_heading("The code"), listing(family.starter.text)]
    return h.join(parts)


def proposal(family: Family) -> Markup:
    attempt, words = family.versions["attempt"], h.with_code(family.patch_note)
    if attempt.release:
        note = h.paragraph(f"This change came out in {attempt.release}. In our words: ", words)
    elif family.origin:
        note = h.paragraph("We wrote this patch, and no release had it. The case for it: ", words)
    else:
        note = h.paragraph("Its author writes: “", words, "”")
    return h.join([note, changes_to(family.starter, attempt.shown)])


def hints(family: Family, count: int) -> Markup:
    return h.join(
        h.box(h.BLUE, h.paragraph(h.strong(f"Hint {number}. "), results.sentence(hint)))
        for number, hint in enumerate(family.hints[:count], 1)
    )


def folded_hints(family: Family) -> Markup:
    inner = h.EMPTY
    for number, hint in reversed(list(enumerate(family.hints, 1))):
        inner = h.folded(f"Hint {number}", h.paragraph(results.sentence(hint)), inner)
    return inner


def debrief(family: Family) -> Markup:
    def said(text: str) -> Markup:
        return h.paragraph(results.sentence(text))

    def prose(text: str) -> Markup:
        return illustrated(text, family) if text else h.EMPTY

    sections = (
        ("The cause", said(family.cause)),
        ("The repair", said(family.repair)),
        ("Why the patch fails", said(family.attempt_fault)),
        ("Why it tempts", prose(family.temptation)),
        (f"The principle ({family.kind})", prose(family.principle)),
        ("Where else it bites", prose(family.elsewhere)),
        ("In real projects", _reports(family)),
        ("Limits", said(family.contract.limitations)),
        ("Credit", h.paragraph(family.credit)),
    )
    return h.join(h.join([_heading(title), body]) for title, body in sections if body)


def _reports(family: Family) -> Markup:
    if not family.reports:
        return h.EMPTY
    lines = [
        h.paragraph(h.link(r.title, r.url), ": ", h.with_code(r.shows)) for r in family.reports
    ]
    return h.join(lines)
