"""Which lesson a learner means, by anything that the map or the list of files shows."""

import re
from difflib import get_close_matches
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.model import Family
from failuremap.workbook.folder import START_PAGE, Workbook
from failuremap.workbook.notebook_index import NotebookIndex


def lesson_meant(workbook: Workbook, name: str) -> Family | None:
    """By id, file name, number or whole title. None stands for the start page."""
    name = name.removesuffix(".ipynb").replace("\\", "/").rstrip("/")
    name = NotebookIndex(workbook.folder).lesson_in(name) or name
    if name == Path(START_PAGE).stem:
        return None
    try:
        return workbook.find(name)
    except InputError:
        numbered = list(enumerate(workbook.families(), 1))
        found = [
            (number, family)
            for number, family in numbered
            if _words(name) in map(_words, (f"{number}", family.title, f"{number} {family.title}"))
        ]
        if len(found) == 1:
            return found[0][1]
        # Part of a title is only ever a suggestion: a reset must not hit the wrong lesson.
        titles = [_words(family.title) for _, family in numbered]
        close = get_close_matches(_words(name), titles) + [t for t in titles if _words(name) in t]
        found = found or [pair for pair in numbered if _words(pair[1].title) in close]
        if not (found and _words(name)):
            raise
    choices = "".join(f"\n{number:>4}  {family.title}" for number, family in found[:8])
    raise InputError(
        f"{name!r} is not the whole title of one lesson. Give the number of the one that you "
        f"mean:{choices}"
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
