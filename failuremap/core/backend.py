"""All that differs between a computer and a browser, chosen once.

`Backend` is the computer's. The browser's is in `failuremap.browser.backend`.
"""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from failuremap.core.shell import python_command
from failuremap.core.watchdog import interrupt_advice

if TYPE_CHECKING:
    from failuremap.model import Family
    from failuremap.runner.job import Runner

Answer = TypeVar("Answer")


class Watchdog(Protocol):
    def cancel(self) -> None: ...


class Backend:
    has_threads = True
    has_file_locks = True
    can_interrupt = True

    # Running code.

    def runner(self) -> "Runner":
        from failuremap.runner.process.backend import ProcessRunner

        return ProcessRunner()

    def watchdog(self) -> Watchdog:
        """Started before code that runs in the kernel itself, and cancelled after it."""
        return interrupt_advice()

    def with_own_event_loop(self, work: Callable[[], Answer]) -> Answer:
        """Let `work` start an event loop, though the kernel's is running."""
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(work).result()

    def prepare_ipython(self, shell: Any) -> None:
        """Called once, when a kernel opens its first lesson."""

    def obstacle(self, family: "Family") -> str:
        """Why the lesson cannot be taken here, if it cannot."""
        return ""

    # The workbook's files.

    def refresh_files(self) -> None:
        """Called before each cell and each click, so that no stale file is seen."""

    def save_open_files(self, workbook: Path) -> None:
        """Save what the learner is editing, where a kernel can ask for that."""

    def read_journal(self, path: Path) -> bytes:
        return path.read_bytes()

    def notebooks(self, workbook: Path) -> dict[str, list[Path]] | None:
        """Each lesson's notebooks, if they are known without searching the folder."""
        return None

    def revision(self, workbook: Path) -> object:
        """A value that changes with every write, or None if the files must be compared."""
        return None

    def has_newer_notebook(self, workbook: Path, family: "Family") -> bool:
        """On a computer, `failuremap start` has said so already."""
        return False

    def start_page_controls(self, workbook: Path) -> Any:
        """What stands in for commands on the start page: a `widget`, and its `refresh`."""
        return None

    # Advice, as the subject of a sentence.

    how_to_list = "`failuremap list`"
    how_to_add_notebooks = "`failuremap start`"

    def how_to_reset(self, lesson: str) -> str:
        return f"`failuremap reset {lesson}`"

    def pytest_command(self, path: Path) -> tuple[str, str]:
        """Where to type it, and what."""
        return "In a terminal", python_command("-m", "pytest", str(path))


@contextmanager
def watched() -> Iterator[None]:
    watchdog = backend().watchdog()
    try:
        yield
    finally:
        watchdog.cancel()


@cache
def backend() -> Backend:
    if sys.platform == "emscripten":
        return import_module("failuremap.browser.backend").BrowserBackend()
    return Backend()
