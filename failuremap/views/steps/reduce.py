"""The large file, its log, and a box for the lines to keep."""

from failuremap.core import html as h
from failuremap.core.text import shorten
from failuremap.lesson.lesson import Lesson
from failuremap.model import Result
from failuremap.steps.reduce import ReduceStep
from failuremap.views import results
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import block
from failuremap.views.show import view
from failuremap.views.typed import recall

_FIRST_LINES, _LAST_OF_LOG = 5, 8


@view
def reduce(lesson: Lesson) -> Panel:
    step = lesson.step(ReduceStep)
    step.lay_out()
    about = f"{step.table.file} has {len(step.lines):,} lines."
    first = enumerate(step.lines[:_FIRST_LINES], 1)
    head = "\n".join(f"{number:>2}  {shorten(line, 200)}" for number, line in first)
    parts = [h.paragraph(about, " It begins:"), block(head)]
    if isinstance(step.whole, Result) and (log := step.whole.outcome.logged.splitlines()):
        told = [line for line in log if not line.startswith("DEBUG")] or log
        shown = "\n".join(shorten(line, 200) for line in told[-_LAST_OF_LOG:])
        parts += [h.paragraph("The last that was logged in a run on the whole file:"), block(shown)]
    answer = Screen()

    def attempt(values: Values) -> None:
        answer.show(results.feedback(step.reduce(values["keep"])))

    everything = f"{step.table.header + 1}-{len(step.lines)}"
    form = Form(
        Text("keep", "Keep lines", value=everything, placeholder="2-40, 97"),
        Button("try", "Try them", action=attempt, primary=True),
        screen=answer,
    )
    if earlier := lesson.history.last("reduce"):
        recall(lesson, form, attempt, keep=earlier.answer)
    return Panel([Screen(h.join(parts)), form, answer], h.join(parts), about)
