"""The workbook that a site starts with. It is made afresh, so no one's own files get into it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from failuremap.classroom.syllabus import ATTENDEES
from failuremap.classroom.workshop import GUIDE
from failuremap.core.errors import InputError
from failuremap.core.files import read_text
from failuremap.course.index import course
from failuremap.course.wheels import IN_WORKBOOK, bring_wheels
from failuremap.model import Family
from failuremap.notebook.install import add_lessons, update_folder
from failuremap.workbook.folder import OWN_LESSONS, SETTINGS_FILE, START_PAGE, Workbook
from failuremap.workbook.project_folder import MANIFEST

# By lesson: each file's path and text, after its folder's path and None.
Projects = dict[str, list[tuple[str, str | None]]]


@dataclass(frozen=True)
class Selection:
    """`listed` is the `lessons` of the workbook's settings."""

    families: list[Family]
    listed: list[str] | None = None
    presenter: bool = False


def selection_from(folder: Path | None) -> Selection:
    """The lessons of a workshop or a workbook, or else the whole course."""
    if folder is None:
        return Selection(list(course()))
    if (folder / ATTENDEES / SETTINGS_FILE).exists():
        folder /= ATTENDEES
    if not any((folder / sign).exists() for sign in (SETTINGS_FILE, START_PAGE)):
        raise InputError(
            f"{folder} is neither a workshop nor a workbook: it has no {SETTINGS_FILE}. Make one "
            "with `failuremap workshop`, or name no folder to get the whole course."
        )
    workbook = Workbook(folder)
    if problems := workbook.problems:
        raise InputError("\n".join([f"Fix this in {folder} first:", *problems]))
    settings = workbook.settings()
    listed = None if settings.lessons is None else list(settings.lessons)
    return Selection(
        workbook.families(), listed, settings.presenter and not (folder / GUIDE).exists()
    )


def write_contents(folder: Path, selection: Selection) -> Projects:
    """Write the site's files, and return the projects' folders, which are not among them."""
    Workbook(folder).write_settings(lessons=selection.listed, presenter=selection.presenter)
    bring_wheels(folder, selection.families)
    built_in = {family.folder for family in course()}
    add_lessons(folder, [family for family in selection.families if family.folder not in built_in])
    update_folder(folder)
    # Among the site's files, a project's would change under a learner's edits with each edition,
    # and many hosts would withhold their hidden manifest.
    projects = {f.id: _entries_of(folder / f.id, f) for f in selection.families if f.files}
    for path in folder.iterdir():
        if path.is_dir() and path.name not in (OWN_LESSONS, IN_WORKBOOK):
            shutil.rmtree(path)
        elif path.is_file() and path.suffix != ".ipynb" and path.name != SETTINGS_FILE:
            path.unlink()
    return projects


def _entries_of(project: Path, family: Family) -> list[tuple[str, str | None]]:
    """The manifest comes last, as it marks a folder as complete. The kernel adds the assets."""
    assets = {project / name for name in family.contract.assets}
    paths = sorted((project, *project.rglob("*")), key=lambda path: (path.name == MANIFEST, path))
    return [
        (path.relative_to(project.parent).as_posix(), read_text(path) if path.is_file() else None)
        for path in paths
        if "__pycache__" not in path.parts and path not in assets
    ]
