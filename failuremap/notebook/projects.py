"""Updating the folders of project lessons."""

from pathlib import Path

from failuremap.course.wheels import is_at_hand
from failuremap.model import Family
from failuremap.workbook.project_folder import ProjectFolder


def update_project(folder: Path, family: Family) -> list[str]:
    """Lay out or refresh a lesson's files, and say whatever needs the learner's eye."""
    if not family.files:
        return []
    # A library's folder is made by its notebook, so that a workbook is made without a network.
    if family.origin and not ((folder / family.id).exists() and is_at_hand(family)):
        return []
    name = f"{family.id}/"
    reset = f"`failuremap reset {family.id}` in {folder} gives it, and keeps a backup."
    told = {
        "restored": f"Restored the missing files of {name}, and left the others as they are.",
        "refreshed": f"Refreshed the files in {name}, which you had not edited.",
        "kept": f"Kept your edited files in {name}. There is a newer version: {reset}",
        "linked": f"Left {name} alone: it is or holds a link. For the current version, {reset}",
        "foreign": f"Left {name} alone: this release did not make it. For a clean copy, {reset}",
    }
    state = ProjectFolder(family, folder).update()
    return [told[state]] if state in told else []
