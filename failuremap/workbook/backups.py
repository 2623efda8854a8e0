"""Setting a learner's work aside before a clean copy takes its place."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import move
from failuremap.model import Family
from failuremap.workbook.folder import BACKUPS
from failuremap.workbook.journal import RESET, Journal
from failuremap.workbook.project_folder import ProjectFolder


def backup_path(folder: Path, name: str) -> Path:
    path = Path(name)
    stem = f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}"
    candidates = (folder / BACKUPS / f"{stem}-{number}{path.suffix}" for number in count(1))
    return next(candidate for candidate in candidates if not candidate.exists())


def reset_project(folder: Path, family: Family) -> Path | None:
    """Lay out a clean folder. The answer is where the learner's went, if there was one."""
    project, backup = ProjectFolder(family, folder), backup_path(folder, family.id)
    exists = project.path.exists() or project.path.is_symlink()
    try:
        if exists:
            backup.parent.mkdir(exist_ok=True)
            move_or_relink(project.path, backup)
    except OSError as error:
        raise InputError(
            f"{project.path} is unchanged. Could not move it to {backup.parent}: {error.strerror}. "
            "Close its files, and leave it in any terminal."
        ) from error
    project.update()
    return backup if exists else None


def move_or_relink(path: Path, backup: Path) -> None:
    """A relative link that leads out of what is moved would lead nowhere from another folder."""
    place = path.parent.resolve() / path.name
    links = [path] if path.is_symlink() else filter(Path.is_symlink, path.rglob("*"))
    targets = {backup / link.relative_to(path): Path(os.path.realpath(link)) for link in links}
    move(path, backup)
    for link, target in targets.items():
        if not (link.readlink().is_absolute() or target.is_relative_to(place)):
            link.unlink()
            link.symlink_to(target, target_is_directory=target.is_dir())


def record_reset(folder: Path, family: Family) -> None:
    """From now on, the lesson's steps start blank."""
    if problem := Journal(folder).record(family.id, RESET):
        raise InputError(f"The copy is clean, but its steps will show earlier answers. {problem}")
