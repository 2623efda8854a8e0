"""A lesson's notebook, before it is run."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode, v4

from failuremap.core.tables import Table
from failuremap.core.text import digest
from failuremap.model import Family
from failuremap.model.hashes import checks_hash, fault_hash
from failuremap.steps import STEPS
from failuremap.workbook.folder import judge_for
from failuremap.workbook.notebook_index import NotebookIndex
from failuremap.workbook.stamp import FORMAT, cells_digest

_WELCOME = """\
# Learn to debug

Each lesson is a program with one realistic fault, and a tempting patch that does not cure \
it. You find the fault, review the patch, write your own repair, and see all the versions run \
side by side.
{first}
Coming back? Click the cell below and press **Shift+Enter** to draw your map. Your progress is \
kept beside these notebooks, and goes nowhere else."""


_METHOD = """\
Debugging is a method, and every lesson practises it: **reproduce** the failure, make it \
**small**, **watch** the code until it first goes wrong, **repair** that, and **guard** the repair \
with a test. You need only basic Python.

Click a grey cell and press **Shift+Enter** to run it; some cells turn into controls. Work from \
the top, and begin with the cell just below. Wrong answers cost nothing, and nothing is locked."""


def as_text(text: str) -> str:
    """Markdown that shows exactly this text on one line, whatever it holds."""
    escaped = re.sub(r"[^\w\s,?'-]|_", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))
    # MathJax looks for its delimiters after the Markdown is rendered, but not across tags.
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", escaped)


def lesson_notebook(family: Family) -> NotebookNode:
    about = f"{as_text(family.contract.category)} · about {family.minutes} minutes"
    if family.difficulty:
        about += f" · level {family.difficulty} of 5"
    top = f"# {as_text(family.title)}\n\n{about}" + (
        f"\n\n{_METHOD}" if family.opens_course else ""
    )
    arguments = json.dumps(family.id) + ("" if family.files else ", auto_check=True")
    opening = f"from failuremap import open_lesson\n\nlesson = open_lesson({arguments})"
    cells = [v4.new_markdown_cell(top, id="title"), v4.new_code_cell(opening, id="open")]
    judge = judge_for(family)
    for number, step in enumerate((STEPS[name](judge) for name in family.steps), 1):
        text = f"## {number}. {step.heading}\n\n{step.introduction()}".strip()
        cells.append(v4.new_markdown_cell(text, id=f"about-{step.name}"))
        cells += [v4.new_code_cell(c.source, id=c.id, metadata=c.metadata) for c in step.cells()]
    cells.append(v4.new_code_cell("lesson.show.back()", id="back"))
    # A project's text and its files are updated apart, so its kernel must tell the text's age.
    mark = {"puzzle": fault_hash(family)} if family.files else {}
    return _notebook(cells, _content_of(family), lesson=family.id, **mark)


def start_notebook(families: Sequence[Family], found: NotebookIndex | None = None) -> NotebookNode:
    """With `found`, its links lead to where the learner has put the notebooks."""

    def link(family: Family) -> str:
        path = os.path.relpath(found.place_for(family), found.start_page.parent) if found else ""
        return f"[{as_text(family.title)}]({quote(Path(path or family.notebook).as_posix())})"

    first = f"\n**New here? Begin with {link(families[0])}.**\n" if families else ""
    rows = [
        f"{number}. {link(family)} · {as_text(family.contract.category)} · {family.minutes} min"
        for number, family in enumerate(families, 1)
    ]
    listing = "<details><summary>All lessons, as a list</summary>\n\n{}\n\n</details>"
    cells = [
        v4.new_markdown_cell(_WELCOME.format(first=first), id="welcome"),
        v4.new_code_cell("from failuremap import course_map\n\ncourse_map()", id="map"),
        v4.new_markdown_cell(listing.format("\n".join(rows)), id="lessons"),
    ]
    return _notebook(cells, "")


def _content_of(family: Family) -> str:
    """Outputs show text that no cell holds, so all of the lesson's data goes into its edition."""

    def texts(value: Any) -> list[str]:
        if isinstance(value, Table):
            return texts(dict(value))
        if isinstance(value, dict):
            return texts(list(value.values()))
        if isinstance(value, list | tuple):
            return [text for item in value for text in texts(item)]
        return [str(value)] if value and not isinstance(value, Path) else []

    return json.dumps([*sorted(texts(asdict(replace(family, path=None)))), checks_hash(family)])


def _notebook(cells: list[NotebookNode], content: str, **identity: str) -> NotebookNode:
    written = cells_digest(cells)
    stamp = {"format": FORMAT, **identity, "cells": written, "edition": digest(written + content)}
    metadata = {
        "failuremap": stamp,
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=metadata)
    return notebook
