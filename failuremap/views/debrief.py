"""The debrief, and the way on to the next lesson."""

from failuremap.lesson.actions import Lesson
from failuremap.library import Library
from failuremap.views import course, results, story
from failuremap.views import html as h
from failuremap.views.panel import LinkedScreen, Panel, button, row, set_visible


def debrief(lesson: Lesson) -> Panel:
    text, screen = story.debrief(lesson.family), LinkedScreen()

    def uncover() -> None:
        lesson.debrief()
        found, _ = Library(lesson.folder).progress()
        present = [s for s in found if (lesson.folder / s.family.notebook).exists()]
        screen.show(
            text, course.next_lessons(lesson.family, present), results.warnings(lesson.unsaved)
        )
        set_visible(opener, False)

    label = "Show the debrief (tells the answer)"
    opener = row(button(label, uncover, screen))
    return Panel([opener, screen], h.folded(label, text), "Debrief")
