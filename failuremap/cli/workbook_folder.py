"""Which workbook a command means when none is named."""

from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.workbook.folder import IMPORTED, START_PAGE
from failuremap.workbook.notebook_index import is_workbook, workbook_around

DEFAULT_FOLDER = Path("my-workbook")


def learners_folder(given: Path | None) -> Path:
    """The folder given; else the workbook that we are in; else `my-workbook` here."""
    if given:
        return given
    here = workbook_around(Path.cwd())
    if is_workbook(here) or (here / START_PAGE).exists() or (here / IMPORTED).exists():
        return here
    return DEFAULT_FOLDER


def existing_workbook(given: Path | None, usage: str) -> Path:
    folder = learners_folder(given)
    if not folder.is_dir():
        raise InputError(f"There is no workbook here. Name its folder: {usage}")
    return folder
