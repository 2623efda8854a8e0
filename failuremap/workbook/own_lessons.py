"""Copying an author's lesson into a learner's folder, so that the folder stands alone."""

import shutil
from datetime import datetime
from pathlib import Path

from failuremap.catalog.load import lesson_folders
from failuremap.errors import InputError
from failuremap.library import BACKUPS, OWN_LESSONS
from failuremap.model import Family


def copy_lesson(family: Family, folder: Path) -> None:
    assert family.folder
    contract = family.folder.parent
    target = (folder / OWN_LESSONS / contract.name).resolve()
    for present in lesson_folders(folder / OWN_LESSONS):
        if present.name == family.folder.name and present.parent.name != contract.name:
            raise InputError(f"{present} is another lesson named {family.id}. Rename yours.")
    backups = folder / BACKUPS / f"{contract.name}-{datetime.now():%Y%m%d-%H%M%S-%f}"
    for file in (*contract.iterdir(), *family.folder.iterdir()):
        if file.suffix not in (".py", ".md", ".toml") or not file.is_file():
            continue
        relative = file.relative_to(contract)
        copy = target / relative
        if copy.exists():
            if copy.read_bytes() == file.read_bytes():
                continue
            _copy(copy, backups / relative)  # It may have been edited in place.
        _copy(file, copy)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
