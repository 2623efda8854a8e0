"""Where a notebook comes in: `open_lesson` and `course_map`."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from IPython.display import display

import failuremap
from failuremap.core.backend import backend, watched
from failuremap.core.errors import InputError
from failuremap.core.html import Static
from failuremap.lesson.lesson import Lesson
from failuremap.model import Verdict
from failuremap.views.kernel import kernel
from failuremap.views.links import Links
from failuremap.views.map.drawing import HOW_TO_RUN_LOCALLY
from failuremap.views.map.widget import CourseMap
from failuremap.views.outdated import edition_notice
from failuremap.views.panel import Panel
from failuremap.views.show import Show
from failuremap.workbook.folder import Workbook
from failuremap.workbook.notebook_index import workbook_around

_GIVEN_AS_TEXT = "This code was given as text. To have it graded, put it in the repair cell."


class Unavailable(InputError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]


class NotebookLesson(Lesson):
    @cached_property
    def show(self) -> Show:
        return Show(self)

    def check(self, source: str | None = None) -> Verdict:
        verdict = super().check(source)
        if source is not None and kernel().shell:
            self.verdict = verdict = replace(verdict, notes=(*verdict.notes, _GIVEN_AS_TEXT))
        return verdict

    def run(self, *args: Any) -> Any:
        with watched():
            return super().run(*args)


def open_lesson(
    name: str, folder: str | Path | None = None, *, auto_check: bool = False
) -> NotebookLesson:
    """Open a lesson by its id. Progress goes to `folder`, by default the notebook's workbook.

    With `auto_check`, running a repair cell checks it, and the verdict is that cell's output.
    """
    home = _home(folder)
    family = Workbook(home).find(name)
    if reason := backend().obstacle(family):
        raise Unavailable(f"{reason} {HOW_TO_RUN_LOCALLY}")
    lesson = NotebookLesson(family, home)
    kernel().attend(lesson, auto_check=auto_check)
    if kernel().shell and (files := Links(home, family).to_files(family)):
        display(Static(files, f"The lesson's files are in {home / family.id}"))
    if notice := edition_notice(home, family):
        display(notice)
    return lesson


def course_map(folder: str | Path | None = None) -> Panel:
    """The map of the course, with the progress kept in `folder`."""
    return CourseMap(_home(folder))


def _home(folder: str | Path | None) -> Path:
    return Path(folder).resolve() if folder else workbook_around(Path(failuremap._STARTED_IN))
