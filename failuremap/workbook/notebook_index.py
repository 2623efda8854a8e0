"""Where a workbook's notebooks are. Learners rename and move them, so metadata tells them apart."""

import json
import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from failuremap.core.backend import backend
from failuremap.migrate import is_unmarked_workbook
from failuremap.model import Family
from failuremap.workbook.folder import BACKUPS, OWN_LESSONS, SETTINGS_FILE, START_PAGE
from failuremap.workbook.journal import PROGRESS_FILE

# A lesson may be opened from any folder, such as a home with a million files.
_MOST_FOLDERS = 1_000
NO_LESSON = ""


def is_workbook(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in (SETTINGS_FILE, PROGRESS_FILE))


def workbook_around(start: Path) -> Path:
    """The learner's folder that holds `start`, so that notebooks may be sorted into sub-folders."""
    if os.path.isdir(start / OWN_LESSONS):
        return start
    folders = (start, *start.parents)
    marked = next(filter(is_workbook, folders), None)
    page = next((folder for folder in folders if os.path.exists(folder / START_PAGE)), None)
    if marked and page and is_unmarked_workbook(page, inside=marked):
        return page
    return marked or page or start


class NotebookIndex:
    """One look at a folder. Of several copies, the nearest with the given name counts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._copies = backend().notebooks(folder) or by_lesson(_notebooks_in(folder))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NotebookIndex) and self._copies == other._copies

    @property
    def start_page(self) -> Path:
        return self._best(NO_LESSON, START_PAGE) or self.folder / START_PAGE

    def place_for(self, family: Family) -> Path:
        """Where the lesson's notebook is, or else where a new one belongs."""
        return self._best(family.id, family.notebook) or self.folder / family.notebook

    def notebook_of(self, family: Family) -> Path | None:
        """The notebook to open, which may be from before the lesson was renamed."""
        found = (self._best(name, f"{name}.ipynb") for name in family.ids)
        usual = self.folder / family.notebook
        return next(filter(None, found), None) or (usual if self._is_unknown(usual) else None)

    def lesson_in(self, name: str) -> str | None:
        """The id of the lesson whose notebook has this file name or path, less its suffix."""
        for lesson, paths in self._copies.items():
            for path in paths:
                if name in (path.stem, path.relative_to(self.folder).with_suffix("").as_posix()):
                    return lesson or Path(START_PAGE).stem
        return None

    def reader_in(self, kernel_folder: Path, family: Family | None) -> Path:
        """The folder from which a notebook's links count. It may have moved while it ran."""
        copies = self._copies.get(family.id if family else NO_LESSON, [])
        if not copies or any(path.parent == kernel_folder for path in copies):
            return kernel_folder
        return (self.place_for(family) if family else self.start_page).parent

    def _best(self, lesson: str, usual_name: str) -> Path | None:
        copies = self._copies.get(lesson, ())
        return min(copies, key=lambda path: path.name != usual_name, default=None)

    def _is_unknown(self, path: Path) -> bool:
        """Some editors drop the metadata, and then the name is all there is to go by."""
        return os.path.exists(path) and not any(path in paths for paths in self._copies.values())


def _notebooks_in(top: Path) -> Iterator[Path]:
    """Nearest first. Backups, hidden folders and other workbooks are passed over."""
    waiting = deque([top])
    for _ in range(_MOST_FOLDERS):
        if not waiting:
            return
        folder = waiting.popleft()
        with suppress(OSError), os.scandir(folder) as listing:
            for entry in sorted(listing, key=lambda entry: entry.name):
                if entry.name.startswith(".") or entry.name == "__pycache__":
                    continue
                if not entry.is_dir(follow_symlinks=False):
                    if entry.name.endswith(".ipynb") and entry.is_file():
                        yield folder / entry.name
                elif (path := folder / entry.name) != top / BACKUPS and not is_workbook(path):
                    waiting.append(path)


def by_lesson(notebooks: Iterable[Path]) -> dict[str, list[Path]]:
    copies: dict[str, list[Path]] = {}
    for path in notebooks:
        with suppress(OSError):
            facts = path.stat()
            if (lesson := _lesson_of(path, facts.st_mtime_ns, facts.st_size)) is not None:
                copies.setdefault(lesson, []).append(path)
    return copies


@lru_cache(maxsize=4096)
def _lesson_of(path: Path, _modified: int, _size: int) -> str | None:
    """None for a notebook that is not ours. The time and the size only key the cache."""
    data = path.read_bytes()
    if b'"failuremap"' not in data:
        return None
    try:
        lesson = json.loads(data)["metadata"]["failuremap"].get("lesson", NO_LESSON)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return lesson if isinstance(lesson, str) else None
