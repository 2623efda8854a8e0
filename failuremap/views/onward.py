"""The widgets that lead to other lessons: the debrief and the map."""

from pathlib import Path

import ipywidgets as widgets

from failuremap.lesson.actions import Lesson
from failuremap.library import Library
from failuremap.progress.standing import Standing
from failuremap.views import course, results, story
from failuremap.views import html as h
from failuremap.views.panel import (
    LinkedScreen,
    Panel,
    button,
    dropdown,
    reporting,
    row,
    set_visible,
    text_box,
)


def debrief(lesson: Lesson) -> Panel:
    told, screen = story.debrief(lesson.family), LinkedScreen()

    def uncover() -> None:
        lesson.debrief()
        found, _ = Library(lesson.folder).progress()
        present = [s for s in found if (lesson.folder / s.family.notebook).exists()]
        screen.show(told, course.onward(lesson.family, present), results.warnings(lesson.unsaved))
        set_visible(opener, False)

    label = "Show the debrief (tells the answer)"
    opener = row(button(label, uncover, screen))
    return Panel([opener, screen], h.folded(label, told), "Debrief")


def course_map(folder: Path) -> Panel:
    top, screen = LinkedScreen(), LinkedScreen()
    search = text_box("Search", placeholder="title or domain")
    states = [("all", "all"), *((name, state) for state, (_, _, name) in course.STATES.items())]
    state = dropdown("Show", states)
    all_kinds = widgets.Checkbox(
        description="Show all kinds (spoilers)", indent=False, layout={"width": "auto"}
    )
    loaded: list[Standing] = []

    def draw() -> None:
        screen.show(course.chart(loaded, search.value, state.value, all_kinds.value))

    def reload() -> None:
        loaded[:], problems = Library(folder).progress()
        top.show(results.warnings(*problems), course.overview(loaded))
        draw()

    for control in (search, state, all_kinds):
        control.observe(reporting(draw, screen), "value")
    reporting(reload, top)()
    controls = row(search, state, all_kinds, button("Refresh", reload, top))
    invitation = "Your map, and the lesson to continue with, appear here."
    return Panel([top, controls, screen], h.paragraph(invitation), invitation)
