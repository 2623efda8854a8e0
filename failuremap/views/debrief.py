"""The debrief, and the way on to the next lesson."""

from failuremap.lesson.actions import Lesson
from failuremap.views import html as h
from failuremap.views import results, story
from failuremap.views.map.next_lessons import next_lessons
from failuremap.views.panel import LinkedScreen, Panel, button, row, set_visible


def debrief(lesson: Lesson) -> Panel:
    text, screen = story.debrief(lesson.family), LinkedScreen()

    def uncover() -> None:
        lesson.debrief()
        screen.show(
            text, next_lessons(lesson.family, lesson.folder), results.warnings(lesson.unsaved)
        )
        set_visible(opener, False)

    label = "Show the debrief (tells the answer)"
    opener = row(button(label, uncover, screen))
    return Panel([opener, screen], h.folded(label, text), "Debrief")
