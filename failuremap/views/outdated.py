"""Telling a learner that their copy is of another edition."""

import json
from pathlib import Path

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.backend import backend
from failuremap.lesson.lesson import Lesson
from failuremap.migrate import stored_fault_hash
from failuremap.model import Family
from failuremap.model.hashes import fault_hash
from failuremap.views.results import warnings
from failuremap.workbook.notebook_index import NotebookIndex
from failuremap.workbook.project_folder import ProjectFolder


def edition_notice(folder: Path, family: Family) -> h.Static | None:
    if backend().has_newer_notebook(folder, family):
        told = (
            "This lesson has a newer version. You had edited yours, so it was kept. "
            f"{backend().how_to_reset(family.id)} gives the newer one, and keeps a backup."
        )
        return h.Static(h.box(h.AMBER, h.paragraph(told)), told)
    if not family.files:
        return None
    old = []
    if (notebook := NotebookIndex(folder).notebook_of(family)) and _is_old(notebook, family):
        old.append(f"the text and the Explore cell of {notebook.name}")
    if ProjectFolder(family, folder).is_of_another_edition:
        old.append(f"the files in {family.id}/")
    if not old:
        return None
    headline = "This lesson has a newer edition, whose fault may be a different one."
    told = (
        f"Your copy has the earlier one in {', and in '.join(old)}. What the steps and hints "
        "show is about the newer one. A right repair of either passes."
    )
    advice = (
        f"To take the newer one, close this notebook: {backend().how_to_reset(family.id)} gives "
        "it, and keeps your notebook and files in backups/."
    )
    parts = h.paragraph(h.strong(headline), " ", told), h.paragraph(h.with_code(advice))
    return h.Static(h.box(h.AMBER, *parts), f"{headline} {told} {advice}")


def _is_old(notebook: Path, family: Family) -> bool:
    try:
        mark = json.loads(notebook.read_bytes())["metadata"]["failuremap"].get("puzzle")
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return False
    return stored_fault_hash(mark, family) != fault_hash(family)


def hints_warning(lesson: Lesson) -> Markup:
    if not lesson.workspace.is_outdated:
        return h.EMPTY
    return warnings(
        "Your files are from an earlier edition of the lesson. The hints and the debrief are "
        "about the current one, whose fault may be elsewhere. A right repair of yours passes."
    )
