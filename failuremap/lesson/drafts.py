"""The repairs that a learner has checked, as their progress keeps them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import PureWindowsPath
from typing import Any

from failuremap.judge.unchanged import is_unchanged
from failuremap.model import Family, Program
from failuremap.model.hashes import fault_hash
from failuremap.workbook.journal import Event


@dataclass(frozen=True)
class Draft:
    program: Program
    time: datetime
    passed: bool
    event: Event


def for_journal(repair: Program, starter: Program) -> dict[str, Any]:
    """The cell, or the files that were changed."""
    if repair.is_cell:
        return {"source": repair.text}
    return {"files": {name: repair.files.get(name) for name in repair.files_unlike(starter)}}


def drafts_in(events: Iterable[Event], starter: Program) -> list[Draft]:
    """Each text once, the latest first."""
    found: dict[Program, Draft] = {}
    for event in reversed(list(events)):
        if event.event == "verdict" and (event.source if starter.is_cell else event.files):
            program = program_of(event, starter)
            found.setdefault(program, Draft(program, event.time, event.passed, event))
    return list(found.values())


def passed_before(repair: Program, events: Iterable[Event], starter: Program) -> bool:
    """Other comments or another layout do not make it another repair."""
    passes = drafts_in((event for event in events if event.passed), starter)
    return any(is_unchanged(repair, draft.program) for draft in passes)


def is_of_another_edition(event: Event, family: Family) -> bool:
    """A project's verdict holds only the changed files, which may not fit today's others."""
    return bool(event.files) and event.fault_hash != fault_hash(family)


def program_of(event: Event, starter: Program) -> Program:
    if starter.is_cell:
        return Program.of(event.source)
    files = {**starter.files, **{n: text for n, text in event.files.items() if _is_inside(n)}}
    return Program({name: text for name, text in files.items() if text is not None}, starter.module)


def _is_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # It splits at either kind of slash.
    return bool(path.parts) and not path.anchor and ".." not in path.parts
