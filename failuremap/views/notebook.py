"""Where a notebook comes in: `open_lesson` and `course_map`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from IPython.display import display

import failuremap
from failuremap.catalog.in_browser import HOW_TO_RUN_LOCALLY, why_not_in_browser
from failuremap.errors import InputError
from failuremap.host import IN_BROWSER
from failuremap.lesson.actions import Lesson
from failuremap.library import Library
from failuremap.model import Verdict
from failuremap.views import debrief, investigate, repairing, story, tracing
from failuremap.views.editions import edition_notice
from failuremap.views.html import Static
from failuremap.views.kernel import kernel
from failuremap.views.links import Links, way_back
from failuremap.views.map.own_work import newer_version_notice
from failuremap.views.map.widget import CourseMap
from failuremap.views.panel import Panel
from failuremap.views.side_by_side import SideBySide
from failuremap.views.skills import SkillViews
from failuremap.views.unlimited import advising_interrupt
from failuremap.views.withholding import saved_without_code
from failuremap.whereabouts import workbook_around

_GIVEN_AS_TEXT = "This code was given as text. To have it graded, put it in the repair cell."


class NotInBrowser(InputError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]


class Steps(SkillViews):
    """A widget for each step of a lesson."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    def report(self) -> Static:
        if (family := self._lesson.family).skill_steps.reduce:
            return Static(story.report(family, None), "No failing call is known.")
        return investigate.report(self._lesson)

    def predict(self) -> Panel:
        return investigate.predict(self._lesson)

    def break_it(self) -> Panel:
        return investigate.break_it(self._lesson)

    def trace(self) -> Panel:
        return tracing.trace(self._lesson)

    def review(self) -> Panel:
        return self._fit_to_save(investigate.review(self._lesson))

    def check(self) -> Panel:
        return self._fit_to_save(repairing.check(self._lesson))

    def hints(self) -> Panel:
        return repairing.hints(self._lesson)

    def guard(self, cases: Sequence[Sequence[Any]] | None = None) -> Panel:
        return self._fit_to_save(repairing.guard(self._lesson, cases))

    def compare(self) -> Panel:
        presenter = Library(self._lesson.folder).settings().presenter
        view = SideBySide(self._lesson, presenter=presenter)
        self._lesson.after_check["compare"] = view.refresh
        return self._fit_to_save(view.panel)

    def debrief(self) -> Panel:
        return debrief.debrief(self._lesson)

    def _fit_to_save(self, panel: Panel) -> Panel:
        return saved_without_code(panel) if self._lesson.family.origin else panel

    def back(self) -> Static:
        return way_back(self._lesson.folder, self._lesson.family)


class NotebookLesson(Lesson):
    @cached_property
    def show(self) -> Steps:
        return Steps(self)

    def check(self, source: str | None = None) -> Verdict:
        verdict = super().check(source)
        if source is not None and kernel().shell:
            self.verdict = verdict = replace(verdict, notes=(*verdict.notes, _GIVEN_AS_TEXT))
        return verdict

    def run(self, *args: Any) -> Any:
        with advising_interrupt():
            return super().run(*args)


def open_lesson(
    name: str, folder: str | Path | None = None, *, auto_check: bool = False
) -> NotebookLesson:
    """Open a lesson by its id. Progress goes to `folder`, by default the notebook's workbook.

    With `auto_check`, running a repair cell checks it, and the verdict is that cell's output.
    """
    home = _home(folder)
    family = Library(home).find(name)
    if IN_BROWSER and (reason := why_not_in_browser(family)):
        raise NotInBrowser(f"{reason} {HOW_TO_RUN_LOCALLY}")
    cells = None if family.files else kernel().cells.open(family, latest_wins=auto_check)
    lesson = NotebookLesson(family, home, cells)
    kernel().attend(lesson, auto_check=auto_check)
    if kernel().shell and family.files and (files := Links(home, family).to_files(family)):
        display(Static(files, f"The lesson's files are in {home / family.id}"))
    if notice := newer_version_notice(home, family) or edition_notice(home, family):
        display(notice)
    return lesson


def course_map(folder: str | Path | None = None) -> Panel:
    """The map of the course, with the progress kept in `folder`."""
    return CourseMap(_home(folder))


def _home(folder: str | Path | None) -> Path:
    return Path(folder).resolve() if folder else workbook_around(Path(failuremap._STARTED_IN))
