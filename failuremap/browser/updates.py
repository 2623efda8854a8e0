"""A site's lessons against the copies that a learner has edited in the browser."""

from pathlib import Path

from failuremap.browser.storage import Storage, forget_known_files
from failuremap.core.files import copy_whole
from failuremap.model import Family
from failuremap.workbook.backups import backup_path, record_reset, reset_project
from failuremap.workbook.folder import BACKUPS, START_PAGE
from failuremap.workbook.notebook_index import NO_LESSON, NotebookIndex, by_lesson
from failuremap.workbook.project_folder import MANIFEST, ProjectFolder
from failuremap.workbook.stamp import copy_at


def site_notebooks(folder: Path, storage: Storage) -> dict[str, list[Path]]:
    """Each lesson's notebooks: those that the browser stores, nearest first, or else the site's."""
    paths = (Path(name) for name in storage.stored if name.endswith(".ipynb"))
    shown = (p for p in paths if p.parts[0] != BACKUPS and not any(s[0] == "." for s in p.parts))
    copies = by_lesson(folder / p for p in sorted(shown, key=lambda p: (len(p.parts), p)))
    # A site's notebook shows again when it is renamed, but the work is in the renamed one.
    for name, stamp in storage.served.items():
        if name not in storage.stored:
            copies.setdefault(stamp.get("lesson", NO_LESSON), [folder / name])
    return copies


def has_newer_version(found: NotebookIndex, storage: Storage, family: Family | None) -> bool:
    """None stands for the start page. What was not edited is always the site's latest."""
    served = storage.served.get(_usual_name(family))
    path = _notebook(found, family)
    if served and path.relative_to(found.folder).as_posix() in storage.stored:
        copy = copy_at(path)
        if copy and copy.edition != served["edition"]:
            return True
    project = _stored_project(found, storage, family) if family else None
    return bool(project and project.is_kept_from_another_edition)


def refresh_unedited_project(found: NotebookIndex, storage: Storage, family: Family) -> None:
    """Its new notebook links to the files, which a learner may open before running a cell."""
    project = _stored_project(found, storage, family)
    if project and project.is_of_another_edition:
        project.update()


def start_afresh(folder: Path, family: Family | None) -> list[Path]:
    """Give the site's notebook and clean files. The answer is the backups."""
    path, backup = (
        _notebook(NotebookIndex(folder), family),
        backup_path(folder, _usual_name(family)),
    )
    copy_whole(path, backup)
    project = reset_project(folder, family) if family and family.files else None
    path.unlink()  # The site's own copy shows again.
    forget_known_files()
    if family:
        record_reset(folder, family)
    return [backup, *filter(None, [project])]


def _stored_project(found: NotebookIndex, storage: Storage, family: Family) -> ProjectFolder | None:
    is_stored = f"{family.id}/{MANIFEST}" in storage.stored
    return ProjectFolder(family, found.folder) if is_stored else None


def _notebook(found: NotebookIndex, family: Family | None) -> Path:
    return found.place_for(family) if family else found.start_page


def _usual_name(family: Family | None) -> str:
    return family.notebook if family else START_PAGE
