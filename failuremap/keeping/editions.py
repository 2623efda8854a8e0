"""A site's lessons against the copies that a learner has edited in the browser."""

from pathlib import Path

from failuremap.files import copy_whole
from failuremap.keeping.backups import backup_path, reset_project
from failuremap.keeping.stamp import copy_at
from failuremap.lesson.project_folder import MANIFEST, ProjectFolder
from failuremap.library import START_PAGE
from failuremap.model import Family
from failuremap.overlay import Overlay, forget_known_files
from failuremap.whereabouts import Whereabouts


def has_newer_version(found: Whereabouts, overlay: Overlay, family: Family | None) -> bool:
    """None stands for the start page. What was not edited is always the site's latest."""
    served = overlay.served.get(_usual_name(family))
    path = _notebook(found, family)
    if served and path.relative_to(found.folder).as_posix() in overlay.stored:
        copy = copy_at(path)
        if copy and copy.edition != served["edition"]:
            return True
    project = _stored_project(found, overlay, family) if family else None
    return bool(project and project.is_kept_from_another_edition)


def refresh_unedited_project(found: Whereabouts, overlay: Overlay, family: Family) -> None:
    """Its new notebook links to the files, which a learner may open before running a cell."""
    project = _stored_project(found, overlay, family)
    if project and project.is_of_another_edition:
        project.update()


def start_afresh(folder: Path, family: Family | None) -> list[Path]:
    """Give the site's notebook and clean files. The answer is the backups."""
    path, backup = _notebook(Whereabouts(folder), family), backup_path(folder, _usual_name(family))
    copy_whole(path, backup)
    project = reset_project(folder, family) if family and family.files else None
    path.unlink()  # The site's own copy shows again.
    forget_known_files()
    return [backup, *filter(None, [project])]


def _stored_project(found: Whereabouts, overlay: Overlay, family: Family) -> ProjectFolder | None:
    is_stored = f"{family.id}/{MANIFEST}" in overlay.stored
    return ProjectFolder(family, found.folder) if is_stored else None


def _notebook(found: Whereabouts, family: Family | None) -> Path:
    return found.place_for(family) if family else found.start_page


def _usual_name(family: Family | None) -> str:
    return family.notebook if family else START_PAGE
