"""The widget of the course's map."""

from pathlib import Path

import ipywidgets as widgets

from failuremap.library import Library
from failuremap.progress.summary import LessonProgress
from failuremap.views import course, results
from failuremap.views import html as h
from failuremap.views.panel import (
    LinkedScreen,
    Panel,
    button,
    dropdown,
    reporting,
    row,
    text_box,
)


def course_map(folder: Path) -> Panel:
    top, screen = LinkedScreen(), LinkedScreen()
    search = text_box("Search", placeholder="title or domain")
    states = [("all", "all"), *((name, state) for state, (_, _, name) in course.STATES.items())]
    state = dropdown("Show", states)
    all_kinds = widgets.Checkbox(
        description="Show all kinds (spoilers)", indent=False, layout={"width": "auto"}
    )
    loaded: list[LessonProgress] = []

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
