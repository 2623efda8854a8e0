"""The history, a button that runs `git bisect run`, and a box for the commit."""

from functools import partial

from markupsafe import Markup

from failuremap.lesson.actions import Lesson
from failuremap.lesson.answers import Feedback
from failuremap.lesson.skills.bisect import BisectStep
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.code import changes_to
from failuremap.views.form import Button, Form, Text, Values
from failuremap.views.panel import Panel, Screen
from failuremap.views.skills.parts import block, last_text, restore

_LONGEST_TRANSCRIPT = 20_000


def view(lesson: Lesson) -> Panel:
    step = lesson._skill_step(BisectStep)
    step.lay_out(lesson._own_folder)
    titles = [step.title(index) for index in reversed(range(len(step.commits)))]
    about = f"{len(titles)} commits, from {step.hashes[0][:7]} (good) to {titles[0][:7]} (bad)"
    log = h.folded(about, block("\n".join(titles)))
    transcript, answer, earlier = Screen(), Screen(), lesson.memory.answers("bisect")[-1:]

    def run(_values: Values) -> None:
        found = lesson.bisect()
        printed = block(found.detail[-_LONGEST_TRANSCRIPT:], from_the_end=True)
        transcript.show(results.answer(found.right, found.headline, printed))

    def name(values: Values) -> None:
        answer.show(_named(step, lesson.name_commit(values["commit"])))

    runner = Form(Button("run", "Run git bisect", action=run, primary=True), screen=transcript)
    namer = Form(
        Text("commit", "First bad commit", value=last_text(earlier), placeholder="its hash"),
        Button("name", "Name it", action=name),
        screen=answer,
    )
    restore(earlier, lambda event: step.assess(event.answer), answer, partial(_named, step))
    return Panel([Screen(log), runner, transcript, namer, answer], log, about)


def _named(step: BisectStep, feedback: Feedback) -> Markup:
    if not feedback.right:
        return results.feedback(feedback)
    before, commit = step.commits[step.culprit - 1 : step.culprit + 1]
    body = h.paragraph(commit.message.partition("\n")[2].strip())
    return h.join([results.feedback(feedback), body, changes_to(before.program, commit.program)])
