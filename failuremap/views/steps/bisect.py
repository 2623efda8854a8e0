"""The history, a button that runs `git bisect run`, and a box for the commit."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.steps.answers import Feedback
from failuremap.steps.bisect import BisectStep
from failuremap.views import results
from failuremap.views.code import changes_to
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import block
from failuremap.views.show import view
from failuremap.views.typed import recall

_LONGEST_TRANSCRIPT = 20_000


@view
def bisect(lesson: Lesson) -> Panel:
    step = lesson.step(BisectStep)
    step.lay_out()
    titles = [step.title(index) for index in reversed(range(len(step.commits)))]
    about = f"{len(titles)} commits, from {step.hashes[0][:7]} (good) to {titles[0][:7]} (bad)"
    log = h.folded(about, block("\n".join(titles)))
    transcript, answer = Screen(), Screen()

    def run(_values: Values) -> None:
        found = step.bisect()
        printed = block(found.detail[-_LONGEST_TRANSCRIPT:], from_the_end=True)
        transcript.show(results.answer(found.right, found.headline, printed))

    def name(values: Values) -> None:
        answer.show(_named(step, step.name_commit(values["commit"])))

    runner = Form(Button("run", "Run git bisect", action=run, primary=True), screen=transcript)
    namer = Form(
        Text("commit", "First bad commit", placeholder="its hash"),
        Button("name", "Name it", action=name),
        screen=answer,
    )
    if earlier := lesson.history.last("bisect"):
        recall(lesson, namer, name, commit=earlier.answer)
    return Panel([Screen(log), runner, transcript, namer, answer], log, about)


def _named(step: BisectStep, feedback: Feedback) -> Markup:
    if not feedback.right:
        return results.feedback(feedback)
    before, commit = step.commits[step.culprit - 1 : step.culprit + 1]
    body = h.paragraph(commit.message.partition("\n")[2].strip())
    return h.join([results.feedback(feedback), body, changes_to(before.program, commit.program)])
