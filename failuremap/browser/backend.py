"""The back end in Pyodide, which can start neither a process nor a thread.

Every kernel imports this as it starts, so each method imports what only it needs.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from failuremap.browser.storage import forget_known_files, read_storage
from failuremap.core.backend import Answer, Backend, Watchdog

if TYPE_CHECKING:
    from failuremap.model import Family
    from failuremap.runner.job import Runner


class BrowserBackend(Backend):
    has_threads = False
    has_file_locks = False  # A lock could be taken once and never again.
    can_interrupt = False

    def runner(self) -> "Runner":
        from failuremap.browser.runner.backend import InProcessRunner

        return InProcessRunner()

    def watchdog(self) -> Watchdog:
        from failuremap.browser.runner.countdown import Countdown

        return Countdown()

    def with_own_event_loop(self, work: Callable[[], Answer]) -> Answer:
        from failuremap.browser.runner.event_loop import plain_event_loops

        with plain_event_loops():
            return work()

    def prepare_ipython(self, shell: Any) -> None:
        from failuremap.browser.shell import replace_shell

        replace_shell(shell)

    def obstacle(self, family: "Family") -> str:
        from failuremap.browser.lessons import why_not_in_browser

        return why_not_in_browser(family) or ""

    def refresh_files(self) -> None:
        forget_known_files()

    def save_open_files(self, workbook: Path) -> None:
        read_storage(workbook)

    def read_journal(self, path: Path) -> bytes:
        return _read_once(path, path.stat().st_size)

    def notebooks(self, workbook: Path) -> dict[str, list[Path]] | None:
        from failuremap.browser.updates import site_notebooks

        storage = read_storage(workbook)
        return site_notebooks(workbook, storage) if storage else None

    def revision(self, workbook: Path) -> object:
        return read_storage(workbook)

    def has_newer_notebook(self, workbook: Path, family: "Family") -> bool:
        from failuremap.browser.updates import has_newer_version
        from failuremap.workbook.notebook_index import NotebookIndex

        storage = read_storage(workbook)
        return bool(storage and has_newer_version(NotebookIndex(workbook), storage, family))

    def start_page_controls(self, workbook: Path) -> Any:
        from failuremap.browser.start_page import WorkControls

        return WorkControls(workbook) if read_storage(workbook) else None

    how_to_list = "The start page"
    how_to_add_notebooks = "Publishing the site again"

    def how_to_reset(self, lesson: str) -> str:
        return "“Start afresh” on the start page"

    def pytest_command(self, path: Path) -> tuple[str, str]:
        return "In a cell", f"!pytest {path}"


@lru_cache(maxsize=4096)
def _read_once(path: Path, _size: int) -> bytes:
    """Reading is slow in a browser, and most files there are of kernels that have ended."""
    return path.read_bytes()
