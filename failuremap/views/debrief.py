"""The debrief, and the way on to the next lesson."""

from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story
from failuremap.views.form import Button, Form, Values
from failuremap.views.map.next_lessons import next_lessons
from failuremap.views.panel import LinkedScreen, Panel
from failuremap.views.typed import recall


def debrief(lesson: Lesson) -> Panel:
    text, screen = story.debrief(lesson.family), LinkedScreen()

    def uncover(_values: Values) -> None:
        lesson.debrief()
        screen.show(
            results.warnings(lesson._edition_warning),
            text,
            next_lessons(lesson.family, lesson.folder),
            results.warnings(lesson.unsaved),
        )
        opener.change("open", hidden=True)

    label = "Show the debrief (tells the answer)"
    opener = Form(Button("open", label, action=uncover), screen=screen)
    if lesson.memory.last("debrief"):
        recall(lesson, opener, uncover)
    return Panel([opener, screen], h.folded(label, text), "Debrief")
