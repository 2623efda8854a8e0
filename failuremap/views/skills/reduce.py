"""The large file, its log, and a box for the lines to keep."""

from failuremap.lesson.actions import Lesson
from failuremap.lesson.skills.reduce import ReduceStep
from failuremap.model import Result
from failuremap.values import shorten
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.skills.parts import block, last_text, restore

_FIRST_LINES, _LAST_OF_LOG = 5, 8


def view(lesson: Lesson) -> Panel:
    step, folder = lesson._skill_step(ReduceStep), lesson._own_folder
    step.lay_out(folder)
    about = f"{step.table.file} has {len(step.lines):,} lines."
    first = enumerate(step.lines[:_FIRST_LINES], 1)
    head = "\n".join(f"{number:>2}  {shorten(line, 200)}" for number, line in first)
    parts = [h.paragraph(about, " It begins:"), block(head)]
    if isinstance(step.whole, Result) and (log := step.whole.outcome.logged.splitlines()):
        told = [line for line in log if not line.startswith("DEBUG")] or log
        shown = "\n".join(shorten(line, 200) for line in told[-_LAST_OF_LOG:])
        parts += [h.paragraph("The last that was logged in a run on the whole file:"), block(shown)]
    answer, earlier = Screen(), lesson.memory.answers("reduce")[-1:]

    def attempt(values: Values) -> None:
        answer.show(results.feedback(lesson.reduce(values["keep"])))

    everything = f"{step.table.header + 1}-{len(step.lines)}"
    form = Form(
        Text("keep", "Keep lines", value=last_text(earlier, everything), placeholder="2-40, 97"),
        Button("try", "Try them", action=attempt, primary=True),
        screen=answer,
    )
    restore(earlier, lambda event: step.assess(event.answer, folder), answer)
    return Panel([Screen(h.join(parts)), form, answer], h.join(parts), about)
