"""The debrief, and the way on to the next lesson."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.model import Family
from failuremap.steps.debrief import DebriefStep
from failuremap.views import results
from failuremap.views.form import Button, Form, Values
from failuremap.views.illustrations import illustrated
from failuremap.views.map.next_lessons import next_lessons
from failuremap.views.outdated import hints_warning
from failuremap.views.panel import LinkedScreen, Panel
from failuremap.views.show import view
from failuremap.views.typed import recall


@view
def debrief(lesson: Lesson) -> Panel:
    text, screen = _debrief(lesson.family), LinkedScreen()

    def uncover(_values: Values) -> None:
        lesson.step(DebriefStep).debrief()
        screen.show(
            hints_warning(lesson),
            text,
            next_lessons(lesson.family, lesson.folder),
            results.warnings(lesson.unsaved),
        )
        opener.change("open", hidden=True)

    label = "Show the debrief (tells the answer)"
    opener = Form(Button("open", label, action=uncover), screen=screen)
    if lesson.history.last("debrief"):
        recall(lesson, opener, uncover)
    return Panel([opener, screen], h.folded(label, text), "Debrief")


def _debrief(family: Family) -> Markup:
    def said(text: str) -> Markup:
        return h.paragraph(results.sentence(text)) if text else h.EMPTY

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
        ("Credit", said(family.credit)),
    )
    return h.join(h.join([results.heading(title), body]) for title, body in sections if body)


def _reports(family: Family) -> Markup:
    if not family.reports:
        return h.EMPTY
    lines = [
        h.paragraph(h.link(r.title, r.url), ": ", h.with_code(r.shows)) for r in family.reports
    ]
    return h.join(lines)
