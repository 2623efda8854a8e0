"""What the workbook does around each cell that IPython runs."""

import sys
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any
from weakref import WeakSet

from IPython.core.getipython import get_ipython
from IPython.display import display

from failuremap.core.backend import Watchdog, backend
from failuremap.core.errors import InputError
from failuremap.core.html import Static, faint, page, paragraph
from failuremap.lesson.lesson import Lesson
from failuremap.model import Verdict
from failuremap.model.repair_cell import SCRIPT_MAGIC
from failuremap.steps.answers import Feedback
from failuremap.steps.compare import Comparison
from failuremap.steps.guard.strength import Guard
from failuremap.views import comparison, results, verdicts

_VIEWS: dict[type, Callable[[Any], str]] = {
    Feedback: results.feedback,
    Verdict: verdicts.verdict,
    Guard: results.guard,
    Comparison: lambda found: comparison.scores(found, found.results) + comparison.outcomes(found),
}

# Whatever hangs a browser's kernel also keeps it from saying so afterwards.
_IF_IT_HANGS = (
    "Checking… If no verdict comes within a minute, choose Kernel ▸ Restart Kernel and run the "
    "first cell again. Your code and progress are kept."
)
_CHECKING = Static(paragraph(faint(_IF_IT_HANGS)), _IF_IT_HANGS)


class Kernel:
    """Outside IPython there are no cells, and it only keeps its lessons."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self._lessons: dict[str, Lesson] = {}  # The one opened last comes last.
        self._checked_on_run: WeakSet[Lesson] = WeakSet()
        self._changed: set[Lesson] = set()  # Their views have not heard of it yet.
        self._running: tuple[Any, Any, Lesson | None, Watchdog | None] | None = None
        if shell is None:
            return
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.register_magic_function(_keep_for_the_check, "cell", SCRIPT_MAGIC.lstrip("%"))
        backend().prepare_ipython(shell)
        for kind, view in _VIEWS.items():  # A method's answer looks as it does in the widgets.
            shell.display_formatter.formatters["text/html"].for_type(
                kind, lambda answer, view=view: str(page(view(answer)))
            )

    def attend(self, lesson: Lesson, *, auto_check: bool) -> None:
        """Earlier cells are forgotten: the notebook may have been reset since they ran."""
        if earlier := self._lessons.pop(lesson.family.id, None):
            earlier.close()
        self._lessons[lesson.family.id] = lesson
        lesson.on_change.append(lambda: self._changed.discard(lesson))
        if auto_check:
            self._checked_on_run.add(lesson)
        if package := lesson.workspace.package:
            _make_breakpoint_stop(self.shell)
            package.install(self.shell.user_ns if self.shell else {})

    def repaired_by(self, cell: str, metadata: Mapping[str, Any]) -> Lesson | None:
        """The lesson whose repair this cell is. One that names none belongs to the latest."""
        named, owner = metadata.get("failuremap", {}).get("lesson"), None
        for lesson in self._lessons.values():
            lesson.workspace.forget(metadata.get("deletedCells", []))
            if not named or named in lesson.family.ids:
                owner = lesson
        return owner if owner and owner.workspace.saw(cell, metadata) else None

    def _before_cell(self, info: Any) -> None:
        request = self.shell.kernel.get_parent() if hasattr(self.shell, "kernel") else {}
        if self._running and request and self._running[0] is request:
            return  # A cell magic is running its body as a cell.
        if (
            self._running and self._running[3]
        ):  # JupyterLite does not tell when a cell with `await` has ended.
            self._running[3].cancel()
        backend().refresh_files()
        calls_a_project = False
        for lesson in self._lessons.values():
            if package := lesson.workspace.package:
                calls_a_project |= package.name in info.raw_cell
                backend().save_open_files(lesson.folder)
                if package.refresh(self.shell.user_ns):
                    self._changed.add(lesson)
        repaired = self.repaired_by(info.raw_cell, request.get("metadata") or {})
        self._changed.update(filter(None, [repaired]))
        is_watched = repaired or calls_a_project or not backend().can_interrupt
        self._running = request, info, repaired, backend().watchdog() if is_watched else None

    def _after_cell(self, result: Any) -> None:
        if not self._running or (result is not None and result.info is not self._running[1]):
            return
        (_, info, repaired, watchdog), self._running = self._running, None
        if watchdog:
            watchdog.cancel()
        for lesson in self._lessons.values():
            package = lesson.workspace.package
            if remark := package and package.remark_on(info.raw_cell, self.shell.user_ns):
                print(remark, file=sys.stderr, flush=True)
        is_interrupted = not result or isinstance(result.error_in_exec, KeyboardInterrupt)
        if repaired and repaired in self._checked_on_run and not is_interrupted:
            show = (
                display if backend().can_interrupt else display(_CHECKING, display_id=True).update
            )
            show(_checked(repaired))
        while self._changed:
            self._changed.pop().announce_change()


def _checked(lesson: Lesson) -> Static:
    try:
        verdict = lesson.check()
    except InputError as error:
        return Static(results.warnings(str(error)), str(error))
    except KeyboardInterrupt:
        return Static(results.warnings("The check was interrupted."), "Interrupted.")
    return Static(verdicts.verdict(verdict), verdicts.as_text(verdict))


def _keep_for_the_check(_line: str, _cell: str) -> None:
    """The cell is a whole script. It is run by the check, and not by the kernel."""


@cache
def kernel() -> Kernel:
    return Kernel(get_ipython())


@cache
def _make_breakpoint_stop(shell: Any) -> None:
    """In a kernel, `breakpoint()` does nothing while JupyterLab's debugger is off."""
    if not hasattr(shell, "kernel"):
        return

    def stop(*args: Any, **keywords: Any) -> None:
        if getattr(getattr(shell.kernel, "debugger", None), "is_started", False):
            sys.modules["pydevd"].settrace(
                trace_only_current_thread=True, stop_at_frame=sys._getframe(1)
            )
        else:
            shell.debugger_cls().set_trace(sys._getframe(1))

    sys.breakpointhook = stop
