"""What the workbook does around each cell that IPython runs."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from failuremap.errors import InputError
from failuremap.host import IN_BROWSER
from failuremap.lesson.actions import Lesson
from failuremap.lesson.answers import Comparison, Feedback, Guard
from failuremap.lesson.cells import SCRIPT_MAGIC, CellWatcher, RepairCells
from failuremap.lesson.live import LivePackage
from failuremap.model import Verdict
from failuremap.overlay import forget_known_files, overlay_of
from failuremap.views import comparison, results, verdicts
from failuremap.views.html import Static, faint, page, paragraph
from failuremap.views.no_shell import stand_in_for_shell
from failuremap.views.unlimited import Pending, interrupt_advice, make_breakpoint_stop

_VIEWS: dict[type, Callable[[Any], str]] = {
    Feedback: results.feedback,
    Verdict: verdicts.verdict,
    Guard: results.guard,
    Comparison: comparison.outcomes,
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
        self.cells = CellWatcher()
        self.shell = shell
        self._checked_on_run: dict[str, Lesson] = {}
        self._packages: dict[str, LivePackage] = {}
        self._running: tuple[Any, Any, RepairCells | None, Pending] | None = None
        if shell is None:
            return
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.register_magic_function(_keep_for_the_check, "cell", SCRIPT_MAGIC.lstrip("%"))
        if IN_BROWSER:
            stand_in_for_shell(shell)
        for kind, view in _VIEWS.items():  # A method's answer looks as it does in the widgets.
            shell.display_formatter.formatters["text/html"].for_type(
                kind, lambda answer, view=view: str(page(view(answer)))
            )

    def attend(self, lesson: Lesson, *, auto_check: bool) -> None:
        self._checked_on_run.pop(lesson.family.id, None)
        if auto_check:
            self._checked_on_run[lesson.family.id] = lesson
        if lesson.package:
            self._packages[lesson.package.name] = lesson.package
            make_breakpoint_stop(self.shell)
            lesson.package.install(self.shell.user_ns if self.shell else {})

    def _before_cell(self, info: Any) -> None:
        request = self.shell.kernel.get_parent() if hasattr(self.shell, "kernel") else {}
        if self._running and request and self._running[0] is request:
            return  # A cell magic is running its body as a cell.
        if self._running:  # JupyterLite does not tell when a cell with `await` has ended.
            self._running[3].cancel()
        forget_known_files()
        for package in self._packages.values():
            overlay_of(package.folder.parent)  # In a browser, this saves the files being edited.
            if remark := package.refresh(self.shell.user_ns):
                print(remark, file=sys.stderr, flush=True)
        repair = self.cells.saw(info.raw_cell, request.get("metadata") or {})
        calls_the_project = any(name in info.raw_cell for name in self._packages)
        if repair or calls_the_project or IN_BROWSER:
            self._running = request, info, repair, interrupt_advice()

    def _after_cell(self, result: Any) -> None:
        if not self._running or (result is not None and result.info is not self._running[1]):
            return
        (_, _, repair, timer), self._running = self._running, None
        timer.cancel()
        lesson = self._checked_on_run.get(repair.family.id) if repair else None
        if lesson and result and not isinstance(result.error_in_exec, KeyboardInterrupt):
            show = display(_CHECKING, display_id=True).update if IN_BROWSER else display
            show(_checked(lesson))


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
