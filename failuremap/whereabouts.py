"""Where a workbook's notebooks are. Learners rename and move them, so metadata tells them apart."""

import json
import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from failuremap.library import BACKUPS, OWN_LESSONS, SETTINGS_FILE, START_PAGE
from failuremap.model import Family
from failuremap.overlay import Overlay, overlay_of
from failuremap.progress.journal import PROGRESS_FILE

# A lesson may be opened from any folder, such as a home with a million files.
_MOST_FOLDERS = 1_000
_NO_LESSON = ""


def is_workbook(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in (SETTINGS_FILE, PROGRESS_FILE))


def workbook_around(start: Path) -> Path:
    """The learner's folder that holds `start`, so that notebooks may be sorted into sub-folders."""
    if os.path.isdir(start / OWN_LESSONS):
        return start
    folders = (start, *start.parents)
    marked = next(filter(is_workbook, folders), None)
    page = next((folder for folder in folders if os.path.exists(folder / START_PAGE)), None)
    if marked and page and marked in page.parents:
        # Release 0.1.0 left a new workbook unmarked, and it may stand inside another.
        is_nested = os.path.exists(marked / START_PAGE) and len([*page.glob("*.ipynb")]) > 1
        return page if is_nested else marked
    return marked or page or start


class Whereabouts:
    """One look at a folder. Of several copies, the nearest with the given name counts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._copies: dict[str, list[Path]] = {}
        overlay = overlay_of(folder)
        for path in _stored_notebooks(folder, overlay) if overlay else _notebooks_in(folder):
            with suppress(OSError):
                facts = path.stat()
                if (lesson := _lesson_of(path, facts.st_mtime_ns, facts.st_size)) is not None:
                    self._copies.setdefault(lesson, []).append(path)
        # A site's notebook shows again when it is renamed, but the work is in the renamed one.
        for name, stamp in overlay.served.items() if overlay else ():
            if overlay and name not in overlay.stored:
                self._copies.setdefault(stamp.get("lesson", _NO_LESSON), [folder / name])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Whereabouts) and self._copies == other._copies

    @property
    def start_page(self) -> Path:
        return self._best(_NO_LESSON, START_PAGE) or self.folder / START_PAGE

    def place_for(self, family: Family) -> Path:
        """Where the lesson's notebook is, or else where a new one belongs."""
        return self._best(family.id, family.notebook) or self.folder / family.notebook

    def notebook_of(self, family: Family) -> Path | None:
        """The notebook to open, which may be from before the lesson was renamed."""
        found = (self._best(name, f"{name}.ipynb") for name in (family.id, *family.former_ids))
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
        copies = self._copies.get(family.id if family else _NO_LESSON, [])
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


def _stored_notebooks(top: Path, overlay: Overlay) -> list[Path]:
    paths = (Path(name) for name in overlay.stored if name.endswith(".ipynb"))
    shown = (p for p in paths if p.parts[0] != BACKUPS and not any(s[0] == "." for s in p.parts))
    return [top / path for path in sorted(shown, key=lambda path: (len(path.parts), path))]


@lru_cache(maxsize=4096)
def _lesson_of(path: Path, _modified: int, _size: int) -> str | None:
    """None for a notebook that is not ours. The time and the size only key the cache."""
    data = path.read_bytes()
    if b'"failuremap"' not in data:
        return None
    try:
        lesson = json.loads(data)["metadata"]["failuremap"].get("lesson", _NO_LESSON)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return lesson if isinstance(lesson, str) else None
