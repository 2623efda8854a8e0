"""The widgets around the repair: its verdict and the hints."""

from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.errors import InputError
from failuremap.lesson.lesson import Lesson
from failuremap.model import Family
from failuremap.steps.repair import RepairStep
from failuremap.views import results, verdicts
from failuremap.views.drafts import DraftOffer
from failuremap.views.form import Button, Form, Values
from failuremap.views.library_code import saved_without_code
from failuremap.views.outdated import hints_warning
from failuremap.views.panel import Panel, Screen
from failuremap.views.show import until_changed, view
from failuremap.views.steps.trace import step_through


@view
def check(lesson: Lesson) -> Panel:
    """It has no button to check again: what a button shows is not saved with the notebook."""
    stepping: list[Any] = []
    try:
        verdict = lesson.check()
        if verdict.counterexample and verdict.counterexample.check.test:
            stepping = step_through(lesson, verdict.counterexample.check)
        shown, text = verdicts.verdict(verdict), verdicts.as_text(verdict)
    except InputError as error:
        shown, text = results.warnings(str(error)), str(error)
    static = h.join([shown, _folded_hints(lesson.family)])
    screen, drafts = Screen(shown), DraftOffer(lesson)
    disown_verdict = until_changed(lesson, screen)

    def on_change() -> None:
        disown_verdict()
        drafts.refresh()

    children = [
        _unsaved_warning(lesson.family),
        screen,
        *stepping,
        drafts.widget,
        *_hint_box(lesson),
    ]
    return saved_without_code(Panel(children, static, text, on_change), lesson.family)


@view
def hints(lesson: Lesson) -> Panel:
    drafts, screen = DraftOffer(lesson), Screen()

    def set_aside(_values: Values) -> None:
        screen.show(verdicts.verdict(lesson.step(RepairStep).set_aside()))

    def refresh() -> None:
        drafts.refresh()
        screen.show()
        form.change("aside", hidden=not (lesson.verdict and lesson.verdict.status == "differs"))

    label = "This input is outside the contract: set it aside"
    form = Form(Button("aside", label, action=set_aside), screen=screen)
    refresh()
    children = [*([screen, form] if lesson.family.records else []), drafts.widget]
    return Panel(children + _hint_box(lesson), _folded_hints(lesson.family), "Hints", refresh)


def _unsaved_warning(family: Family) -> Screen:
    """A kernel cannot see an unsaved edit, but a style sheet can see the mark on its tab."""
    name = f"fm-unsaved-{family.id}"
    tab = f'.lm-TabBar-tab.jp-mod-dirty[title*="{family.id}/"]'
    rules = Markup(f".{name}{{display:none}} body:has({tab}) .{name}{{display:block}}")
    warning = results.warnings(
        f"A file in {family.id}/ has changes that are not saved, and the verdict below does not "
        "include them. Save the file, and run this cell again."
    )
    return Screen(
        h.tag("style", rules) + h.tag("div", warning, class_=name) if family.files else ""
    )


def _hint_box(lesson: Lesson) -> list[Any]:
    family, step, shown = lesson.family, lesson.step(RepairStep), Screen()

    def draw(*more: str) -> None:
        taken, count = step.hints_shown, len(family.hints)
        warning = hints_warning(lesson) if taken else h.EMPTY
        shown.show(warning, _hints(family, taken), *more)
        form.change("hint", label=f"Hint {taken + 1} of {count}", hidden=taken == count)

    def next_hint(_values: Values) -> None:
        step.hint()
        draw(results.warnings(lesson.unsaved))

    form = Form(Button("hint", "", action=next_hint), screen=shown)
    draw()
    return [shown, form]


def _hints(family: Family, count: int) -> Markup:
    return h.join(
        h.box(h.BLUE, h.paragraph(h.strong(f"Hint {number}. "), results.sentence(hint)))
        for number, hint in enumerate(family.hints[:count], 1)
    )


def _folded_hints(family: Family) -> Markup:
    inner = h.EMPTY
    for number, hint in reversed(list(enumerate(family.hints, 1))):
        inner = h.folded(f"Hint {number}", h.paragraph(results.sentence(hint)), inner)
    return inner
