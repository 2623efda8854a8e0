"""Telling a learner, at the top of a project's notebook, that their copy is of another edition."""

import json
from pathlib import Path

from failuremap.catalog.puzzle import is_of_this_edition
from failuremap.commands import how_to_reset
from failuremap.lesson.project_folder import ProjectFolder
from failuremap.model import Family
from failuremap.views import html as h
from failuremap.whereabouts import Whereabouts


def edition_notice(folder: Path, family: Family) -> h.Static | None:
    if not family.files:
        return None
    old = []
    if (notebook := Whereabouts(folder).notebook_of(family)) and _is_old(notebook, family):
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
        f"To take the newer one, close this notebook: {how_to_reset(family.id)} gives it, and "
        "keeps your notebook and files in backups/."
    )
    parts = h.paragraph(h.strong(headline), " ", told), h.paragraph(h.with_code(advice))
    return h.Static(h.box(h.AMBER, *parts), f"{headline} {told} {advice}")


def _is_old(notebook: Path, family: Family) -> bool:
    try:
        mark = json.loads(notebook.read_bytes())["metadata"]["failuremap"].get("puzzle")
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return False
    return not is_of_this_edition(mark, family)
