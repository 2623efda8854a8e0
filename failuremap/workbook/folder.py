"""A learner's folder. A notebook that they have edited is never written to, except by `reset`."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from failuremap.catalog.course import course
from failuremap.errors import InputError
from failuremap.files import write_whole
from failuremap.library import BACKUPS, START_PAGE, Library
from failuremap.model import Family
from failuremap.records import store
from failuremap.running.parallel import in_parallel
from failuremap.workbook.compose import FORMAT, cells_digest, lesson_notebook, start_notebook
from failuremap.workbook.execute import as_file, executed
from failuremap.workbook.own_lessons import copy_lesson

# A wheel carries the built notebooks inside the package; a checkout has them beside it.
_SHIPPED = (Path(__file__).with_name("shipped"), Path(__file__).resolve().parents[2] / "notebooks")


@dataclass(frozen=True)
class _Copy:
    """What a notebook on disk says of its own origin."""

    edition: str
    edited: bool


def update_folder(folder: Path) -> list[str]:
    """Create the folder or bring it up to date, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    families = Library(folder).families()
    notebooks = {START_PAGE: start_notebook(families)}
    notebooks |= {family.notebook: lesson_notebook(family) for family in families}
    outcomes = {name: _place(folder / name, notebook) for name, notebook in notebooks.items()}
    added = [name for name, outcome in outcomes.items() if outcome == "added"]
    lines = [f"Added {len(added)} notebooks."] if len(added) > 5 else []
    lines += [
        _tell(folder, name, outcome)
        for name, outcome in outcomes.items()
        if outcome != "current" and not (outcome == "added" and len(added) > 5)
    ]
    for family in families:
        for former in family.former_ids:
            if (folder / f"{former}.ipynb").exists():
                lines.append(f"{former}.ipynb still works; that lesson is now {family.notebook}.")
    return lines or ["Everything is up to date."]


def add_lessons(folder: Path, families: Iterable[Family]) -> list[str]:
    """Put lessons in a folder, with whatever their notebooks need in order to run there."""
    folder.mkdir(parents=True, exist_ok=True)
    built_in = {family.id: family.folder for family in course()}
    names = []
    for family in families:
        if family.id in built_in and family.folder != built_in[family.id]:
            raise InputError(f"The course has a lesson named {family.id}. Rename yours.")
        if family.records:
            store.save(folder, family)
        elif family.id not in built_in:
            copy_lesson(family, folder)
        names.append(family.id)

    def add(name: str) -> str:
        family = Library(folder).find(name)
        outcome = _place(folder / family.notebook, lesson_notebook(family), run=True)
        return _tell(folder, family.notebook, outcome)

    return list(in_parallel(add, names))


def reset_notebook(folder: Path, name: str) -> tuple[Path, Path | None]:
    """Give a clean notebook. Returns its path, and that of the backup if there was one to keep."""
    library = Library(folder)
    if name == Path(START_PAGE).stem:
        path, notebook = folder / START_PAGE, start_notebook(library.families())
    else:
        family = library.find(name)
        path, notebook = folder / family.notebook, lesson_notebook(family)
    backup = None
    if path.exists():
        stem = f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}"
        candidates = (folder / BACKUPS / f"{stem}-{number}.ipynb" for number in count(1))
        backup = next(candidate for candidate in candidates if not candidate.exists())
        backup.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, backup)
    write_whole(path, _with_outputs(path, notebook, run=False))
    return path, backup


def build_course(folder: Path, families: Sequence[Family]) -> dict[str, str]:
    """The text of every notebook of the course, freshly run in `folder`."""
    notebooks = {START_PAGE: start_notebook(families)}
    notebooks |= {family.notebook: lesson_notebook(family) for family in families}
    texts = in_parallel(lambda notebook: as_file(executed(notebook, folder)), notebooks.values())
    return dict(zip(notebooks, texts, strict=True))


def _place(path: Path, notebook: NotebookNode, *, run: bool = False) -> str:
    if not path.exists():
        outcome = "added"
    elif (copy := _inspect(path)) is None:
        return "foreign"
    elif copy.edition == notebook.metadata.failuremap.edition:
        return "current"
    elif copy.edited:
        return "kept"
    else:
        outcome = "refreshed"
    write_whole(path, _with_outputs(path, notebook, run=run))
    return outcome


def _with_outputs(path: Path, notebook: NotebookNode, *, run: bool) -> str:
    pristine = _Copy(notebook.metadata.failuremap.edition, edited=False)
    for shipped in _SHIPPED:
        if _inspect(shipped / path.name) == pristine:
            return (shipped / path.name).read_text(encoding="utf-8")
    return as_file(executed(notebook, path.parent) if run else notebook)


def _inspect(path: Path) -> _Copy | None:
    try:
        notebook: Any = json.loads(path.read_bytes())
        stamp = notebook["metadata"]["failuremap"]
        if stamp["format"] != FORMAT:
            return None
        return _Copy(stamp["edition"], cells_digest(notebook["cells"]) != stamp["cells"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def _tell(folder: Path, name: str, outcome: str) -> str:
    reset = f"`failuremap reset {Path(name).stem}` in {folder} gives it, and keeps a backup."
    return {
        "added": f"Added {name}.",
        "refreshed": f"Refreshed {name}, which you had not edited.",
        "current": f"{name} is up to date.",
        "kept": f"Kept your edited {name}. There is a newer version: {reset}",
        "foreign": f"Left {name} alone: it is damaged, or this release did not make it. "
        f"For a clean copy, {reset}",
    }[outcome]
