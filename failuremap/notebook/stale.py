"""Whether a workbook that is handed out still has what its lessons' source would give."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from failuremap.core.files import copy_whole
from failuremap.course.load import lesson_folders
from failuremap.model import Family
from failuremap.model.program_files import files_under
from failuremap.workbook.folder import BACKUPS, OWN_LESSONS
from failuremap.workbook.project_folder import MANIFEST


def stale_files(workbook: Path, fresh: Path, families: Sequence[Family]) -> list[Path]:
    """What differs from the newly built folder `fresh`, as relative paths."""
    names = {Path(family.notebook) for family in families}
    for family in families:
        assert family.folder
        copy = Path(OWN_LESSONS, family.folder.parent.name)
        others = {lesson.name for lesson in lesson_folders(workbook / copy)}
        others -= {lesson.name for lesson in lesson_folders(fresh / copy)}
        for root in (workbook, fresh):
            files = map(Path, files_under(root / copy))
            names.update(copy / file for file in files if file.parts[0] not in others)
        # A library's files are laid out on the learner's machine.
        if family.files and not family.origin:
            names.update(Path(name) for name in (*family.files, f"{family.id}/{MANIFEST}"))
    return sorted(name for name in names if _content(workbook / name) != _content(fresh / name))


def stray_lessons(workbook: Path, families: Sequence[Family]) -> list[Path]:
    """Copies of lessons that have left the contracts that they belong to."""
    places = {(f.folder.parent.name, f.folder.name): f.folder for f in families if f.folder}
    contracts = {contract: folder.parent for (contract, _), folder in places.items()}
    return [
        copy
        for name, source in contracts.items()
        for copy in lesson_folders(workbook / OWN_LESSONS / name)
        if not (source / copy.name / "family.toml").exists()
    ]


def refresh(workbook: Path, fresh: Path, stale: Sequence[Path]) -> None:
    backups = workbook / BACKUPS / f"update-{datetime.now():%Y%m%d-%H%M%S-%f}"
    for name in stale:
        if (workbook / name).exists():  # It may have been edited in place.
            copy_whole(workbook / name, backups / name)
    for name in stale:
        if (fresh / name).exists():
            copy_whole(fresh / name, workbook / name)
        else:
            (workbook / name).unlink()


def _content(path: Path) -> bytes | None:
    """Git changes line ends on Windows."""
    return path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else None
