"""A lesson's notebook, before it is run."""

import ast
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4

from failuremap.catalog.fingerprint import fingerprint
from failuremap.catalog.images import embedded
from failuremap.catalog.puzzle import puzzle
from failuremap.keeping.stamp import FORMAT, cells_digest, digest
from failuremap.lesson.cells import REPAIR_TAG, SCRIPT_MAGIC
from failuremap.library import judge_for
from failuremap.model import Family, Markdown
from failuremap.model.skill_steps import SKILL_STEPS
from failuremap.syntax import parsed
from failuremap.workbook.guidance import HEADINGS, METHOD, introduction
from failuremap.workbook.skill_steps import skill_cell

_WELCOME = """\
# Learn to debug

Each lesson is a program with one realistic fault, and a tempting patch that does not cure \
it. You find the fault, review the patch, write your own repair, and see all the versions run \
side by side.
{first}
Coming back? Click the cell below and press **Shift+Enter** to draw your map. Your progress is \
kept beside these notebooks, and goes nowhere else."""


def as_text(text: str) -> str:
    """Markdown that shows exactly this text on one line, whatever it holds."""
    escaped = re.sub(r"[^\w\s,?'-]|_", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))
    # MathJax looks for its delimiters after the Markdown is rendered, but not across tags.
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", escaped)


def lesson_notebook(family: Family) -> NotebookNode:
    about = f"{as_text(family.contract.category)} · about {family.minutes} minutes"
    if family.difficulty:
        about += f" · level {family.difficulty} of 5"
    top = f"# {as_text(family.title)}\n\n{about}" + (f"\n\n{METHOD}" if family.opens_course else "")
    arguments = json.dumps(family.id) + ("" if family.files else ", auto_check=True")
    opening = f"from failuremap import open_lesson\n\nlesson = open_lesson({arguments})"
    cells = [v4.new_markdown_cell(top, id="title"), v4.new_code_cell(opening, id="open")]
    for number, step in enumerate(family.steps, 1):
        text = f"## {number}. {HEADINGS[step]}\n\n{_prose(family, step)}".strip()
        cells.append(v4.new_markdown_cell(text, id=f"about-{step}"))
        cells += _cells_of(family, step)
    cells.append(v4.new_code_cell("lesson.show.back()", id="back"))
    # A project's text and its files are updated apart, so its kernel must tell the text's age.
    mark = {"puzzle": puzzle(family)} if family.files else {}
    return _notebook(cells, _content_of(family), lesson=family.id, **mark)


def start_notebook(families: Sequence[Family]) -> NotebookNode:
    def link(family: Family) -> str:
        return f"[{as_text(family.title)}]({family.notebook})"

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


def _prose(family: Family, step: str) -> str:
    if step != "report" or not isinstance(family.symptom, Markdown):
        return introduction(family, step)
    texts = (family.symptom, family.primer, family.contract.text)
    symptom, primer, contract = (embedded(text, family) for text in texts)
    return (
        f"{symptom}\n\n### Background\n\n{primer}\n\n"
        f"### The contract: what the code must do\n\n{contract}"
    )


def _cells_of(family: Family, step: str) -> list[NotebookNode]:
    if step in SKILL_STEPS:
        return [v4.new_code_cell(skill_cell(family, step), id=f"show-{step}")]
    if step == "explore":
        # A reproduction may end in the error that was reported, and Run All must get past it.
        metadata = {"tags": ["raises-exception"]}
        return [v4.new_code_cell(family.explore, id="explore", metadata=metadata)]
    code = {"break": "lesson.show.break_it()", "repair": "lesson.show.check()"}
    if not family.files:
        code |= {"repair": "lesson.show.hints()", "guard": _cases(family)}
    cell = v4.new_code_cell(code.get(step, f"lesson.show.{step}()"), id=f"show-{step}")
    return [_repair_cell(family), cell] if step == "repair" and not family.files else [cell]


def _content_of(family: Family) -> str:
    """Outputs show text that no cell holds, so all of the lesson's data goes into its edition."""

    def texts(value: Any) -> list[str]:
        if isinstance(value, dict):
            return texts(list(value.values()))
        if isinstance(value, list | tuple):
            return [text for item in value for text in texts(item)]
        return [str(value)] if value and not isinstance(value, Path) else []

    return json.dumps([*sorted(texts(asdict(replace(family, path=None)))), fingerprint(family)])


def _repair_cell(family: Family) -> NotebookNode:
    source = family.programs["broken"].rstrip("\n")
    if not judge_for(family).takes_input:
        source = f"{SCRIPT_MAGIC}\n{source}"
    metadata = {"tags": [REPAIR_TAG], "failuremap": {"lesson": family.id, "given": digest(source)}}
    cell: NotebookNode = v4.new_code_cell(source, id="repair", metadata=metadata)
    return cell


def _cases(family: Family) -> str:
    driver = family.contract.driver
    tree = parsed(driver or family.programs["fixed"])
    functions = (n for n in (tree.body if tree else ()) if isinstance(n, ast.FunctionDef))
    entry = next((f for f in functions if f.name == ("observe" if driver else "solve")), None)
    names = [argument.arg for argument in entry.args.args[bool(driver) :]] if entry else []
    shape = ", ".join([*(names or ["input"]), "right result"])
    return f"cases = [\n    # ({shape}),\n]\nlesson.show.guard(cases)"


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
