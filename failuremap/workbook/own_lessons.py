"""Copying an author's lesson into a learner's folder, so that the folder stands alone."""

from datetime import datetime
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole
from failuremap.course.load import ASSETS, HIDDEN_TESTS, lesson_folders
from failuremap.model import Family
from failuremap.model.images import images_of
from failuremap.model.program_files import files_under
from failuremap.workbook.folder import BACKUPS, OWN_LESSONS

_TREES = ("reference", HIDDEN_TESTS, ASSETS)


def copy_lesson(family: Family, folder: Path) -> None:
    assert family.folder
    contract = family.folder.parent
    target = (folder / OWN_LESSONS / contract.name).resolve()
    for present in lesson_folders(folder / OWN_LESSONS):
        same_place = (present.parent.name, present.name) == (contract.name, family.folder.name)
        if present.name.replace("_", "-") == family.id and not same_place:
            raise InputError(f"{present} is another lesson named {family.id}. Rename yours.")
    files = [
        file.relative_to(contract)
        for file in (*contract.iterdir(), *family.folder.iterdir())
        if file.suffix in (".py", ".md", ".toml") and file.is_file()
    ]
    files += [Path(top, name) for top in _TREES for name in files_under(contract / top)]
    images = (image for image, problem in images_of(family).items() if not problem)
    files += [image.relative_to(contract.resolve()) for image in images]
    changed = [file for file in files if not _same(contract / file, target / file)]
    if any(Path(file.parts[0]).stem == "reference" for file in changed):
        for present in lesson_folders(target):
            if not (contract / present.name).exists():
                raise InputError(
                    f"{present} is a lesson on another version of {contract.name}, and would stop "
                    "working. Rename your contract's folder, or move that lesson away."
                )
    # A lesson's own checks would go on overruling the contract's after their author dropped them.
    optional: tuple[Path, ...] = (
        Path(family.folder.name, "checks.py"),
        Path("picture.py"),
        Path("driver.py"),
        Path("as_python.py"),
    )
    optional += tuple(Path(top, name) for top in _TREES for name in files_under(target / top))
    dropped = [file for file in optional if file not in files]
    backups = folder / BACKUPS / f"{contract.name}-{datetime.now():%Y%m%d-%H%M%S-%f}"
    for file in (*changed, *dropped):
        if (target / file).exists():  # It may have been edited in place.
            copy_whole(target / file, backups / file)
    # family.toml makes a folder a lesson, so it comes when all else is there.
    for file in sorted(changed, key=lambda file: file.name == "family.toml"):
        copy_whole(contract / file, target / file)
    for file in dropped:
        (target / file).unlink(missing_ok=True)


def _same(source: Path, copy: Path) -> bool:
    return copy.exists() and copy.read_bytes() == source.read_bytes()
