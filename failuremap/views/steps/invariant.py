"""What a property says of each version. The answer is the cell itself, so there are no controls."""

from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.steps.answers import Feedback
from failuremap.steps.invariant import InvariantStep, Tally
from failuremap.views import results
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import headed
from failuremap.views.show import until_changed, view


@view
def invariant(lesson: Lesson, holds: Any) -> Panel:
    trial = lesson.step(InvariantStep).invariant(holds)
    screen, feedback = Screen(_trial(trial.feedback, trial.versions)), trial.feedback
    saved = _trial(feedback, {name: t for name, t in trial.versions.items() if name != "yours"})
    on_change = until_changed(lesson, screen) if "yours" in trial.versions else None
    return Panel([screen], saved, f"{feedback.status}: {feedback.headline}", on_change)


def _trial(feedback: Feedback, versions: dict[str, Tally]) -> Markup:
    parts = [results.feedback(feedback)]
    if versions:
        rows = ([h.cell(name.title()), _said(tally)] for name, tally in versions.items())
        parts.append(headed(("Version", "Your property, on generated inputs"), rows))
    for name in ("fixed",) if feedback.status == "too strong" else ("broken", "yours"):
        if name in versions and (smallest := versions[name].smallest):
            parts.append(h.paragraph(h.strong(f"The smallest that it fails on ({name})")))
            parts.append(results.evidence(smallest, name.title()))
    return h.join(parts)


def _said(tally: Tally) -> Markup:
    remark = h.tag("div", h.faint(f"On others it {tally.fault.message}")) if tally.fault else ""
    if tally.failed:
        count = f"✗ fails on {tally.failed:,} of {tally.tried:,}"
        return h.cell(h.strong(count), remark, style=h.tint(h.RED, 0.1))
    if not tally.tried:
        return h.cell(h.faint("no result to try it on"), remark)
    return h.cell(f"✓ holds on all {tally.tried:,}", remark)
