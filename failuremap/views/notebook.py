"""Where a notebook comes in: `open_lesson` and `course_map`."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

import failuremap
from failuremap.lesson.actions import Lesson
from failuremap.lesson.answers import Comparison, Feedback, Guard
from failuremap.lesson.cells import SCRIPT_MAGIC, CellWatcher
from failuremap.library import Library, workbook_around
from failuremap.model import Verdict
from failuremap.views import comparison, investigate, onward, repairing, results
from failuremap.views.html import Static, page
from failuremap.views.panel import Panel
from failuremap.views.side_by_side import SideBySide


class Steps:
    """A widget for each step of a lesson."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._after_check: Callable[[], None] = lambda: None

    def report(self) -> Static:
        return investigate.report(self._lesson)

    def predict(self) -> Panel:
        return investigate.predict(self._lesson)

    def break_it(self) -> Panel:
        return investigate.break_it(self._lesson)

    def trace(self) -> Panel:
        return investigate.trace(self._lesson)

    def review(self) -> Panel:
        return investigate.review(self._lesson)

    def check(self) -> Panel:
        return repairing.check(self._lesson, lambda: self._after_check())

    def guard(self, cases: Sequence[Sequence[Any]]) -> Panel:
        return repairing.guard(self._lesson, cases)

    def compare(self) -> Panel:
        presenter = Library(self._lesson.folder).settings().presenter
        view = SideBySide(self._lesson, revealed=presenter)
        self._after_check = view.refresh
        return view.panel

    def debrief(self) -> Panel:
        return onward.debrief(self._lesson)


class NotebookLesson(Lesson):
    @cached_property
    def show(self) -> Steps:
        return Steps(self)


def open_lesson(name: str, folder: str | Path | None = None) -> NotebookLesson:
    """Open a lesson by its id. Progress goes to `folder`, by default the notebook's workbook."""
    home = _home(folder)
    family = Library(home).find(name)
    lesson = NotebookLesson(family, home, _watcher().open(family.id, *family.former_ids))
    _draw_answers_of(lesson)
    return lesson


def course_map(folder: str | Path | None = None) -> Panel:
    """The map of the course, with the progress kept in `folder`."""
    return onward.course_map(_home(folder))


def _home(folder: str | Path | None) -> Path:
    return Path(folder).resolve() if folder else workbook_around(Path(failuremap._STARTED_IN))


@cache
def _watcher() -> CellWatcher:
    watcher, shell = CellWatcher(), get_ipython()
    if shell is None:
        return watcher

    def before_cell(info: Any) -> None:
        request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
        watcher.saw(info.raw_cell, request.get("metadata") or {})

    def keep_for_the_check(_line: str, _cell: str) -> None:
        """The cell is a whole script. It is run by the check, and not by the kernel."""

    shell.events.register("pre_run_cell", before_cell)
    shell.register_magic_function(keep_for_the_check, "cell", SCRIPT_MAGIC.lstrip("%"))
    return watcher


def _draw_answers_of(lesson: Lesson) -> None:
    """Let the plain methods' answers look in a cell as they do in the widgets."""
    shell: Any = get_ipython()
    if shell is None:
        return
    views: dict[type, Callable[..., str]] = {
        Feedback: results.feedback,
        Verdict: results.verdict,
        Guard: results.guard,
        Comparison: comparison.outcomes,
    }
    for kind, view in views.items():
        shell.display_formatter.formatters["text/html"].for_type(
            kind, lambda answer, view=view: str(page(view(lesson.bench, answer)))
        )
