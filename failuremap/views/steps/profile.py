"""A profile at two sizes. Times vary, so the saved view has only the top counts."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.steps.profile import ProfileRow, ProfileStep, behind_the_growth, growth_of
from failuremap.views import results
from failuremap.views.code import listing
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import headed
from failuremap.views.show import view
from failuremap.views.typed import recall

_ROWS_SHOWN = 8
_NUMBER = "text-align:right;font-variant-numeric:tabular-nums"


@view
def profile(lesson: Lesson) -> Panel:
    step = lesson.step(ProfileStep)
    code = h.join([h.paragraph("This was run under cProfile:"), listing(step.table.code)])
    answer, yours = Screen(), Screen()

    def name(values: Values) -> None:
        answer.show(results.feedback(step.name_function(values["function"])))

    def measure(_values: Values) -> None:
        yours.show(_profile(step, step.profile("yours"), timed=True))

    namer = Form(
        Text("function", "At fault", placeholder="a function's name"),
        Button("name", "Name it", action=name, primary=True),
        screen=answer,
    )
    again = Form(Button("yours", "Profile my repair", action=measure), screen=yours)
    if earlier := lesson.history.last("profile"):
        recall(lesson, namer, name, function=earlier.answer)
    live = Screen(h.join([code, _profile(step, step.broken, timed=True)]))
    static = h.join([code, _profile(step, step.broken, timed=False)])
    return Panel([live, namer, answer, again, yours], static, _summary(step.broken), yours.show)


def _summary(rows: list[ProfileRow]) -> str:
    return f"Twice the size makes {growth_of(rows):.1f} times the calls."


def _profile(step: ProfileStep, rows: list[ProfileRow], *, timed: bool) -> Markup:
    def cells(row: ProfileRow) -> list[Markup]:
        figures = [*(f"{calls:,}" for calls in row.calls), f"× {row.growth:.1f}"]
        figures += [f"{1000 * row.seconds:,.1f}"] * timed
        return [
            h.cell(h.mono(row.function), " ", h.faint(row.file.rpartition("/")[2])),
            *(h.cell(figure, style=_NUMBER) for figure in figures),
            h.cell(h.mono(row.caller)),
        ]

    small, large = step.sizes
    titles = ["Function", f"Calls, size {small:,}", f"Size {large:,}", "Growth"]
    titles += ["ms, with callees"] * timed + ["Mostly called by"]
    shown = {*rows[:_ROWS_SHOWN], *behind_the_growth(rows)}
    first = (cells(row) for row in rows if row in shown)
    parts = [h.paragraph(h.strong(_summary(rows))), headed(titles, first)]
    if timed and (rest := [row for row in rows if row not in shown]):
        parts.append(h.folded(f"{len(rest)} more functions", headed(titles, map(cells, rest))))
    return h.join(parts)
