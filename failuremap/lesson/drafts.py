"""The repairs that a learner has checked, and how one is brought back without losing another."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from failuremap.catalog.fingerprint import is_current
from failuremap.catalog.programs import read_program
from failuremap.errors import InputError
from failuremap.files import write_whole
from failuremap.judging.unchanged import is_unchanged
from failuremap.library import BACKUPS
from failuremap.model import Family, Program
from failuremap.progress.journal import Event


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
            program = _program_of(event, starter)
            found.setdefault(program, Draft(program, event.time, event.passed, event))
    return list(found.values())


def passed_before(repair: Program, events: Iterable[Event], starter: Program) -> bool:
    """Other comments or another layout do not make it another repair."""
    passes = drafts_in((event for event in events if event.passed), starter)
    return any(is_unchanged(repair, draft.program) for draft in passes)


def is_of_another_edition(event: Event, family: Family) -> bool:
    """A project's verdict holds only the changed files, which may not fit today's others."""
    return bool(event.files and event.fingerprint) and not is_current(event.fingerprint, family)


def bring_back(draft: Draft, family: Family, workbook: Path) -> Path:
    """Write a project's draft, and give its folder.

    That is the project's own only while no file that would be written holds work.
    """
    starter, project = family.starter, workbook / family.id
    files, names = draft.program.files, draft.program.files_unlike(starter)
    if is_apart := is_of_another_edition(draft.event, family):
        files = {name: text for name, text in files.items() if name in draft.event.files}
    try:
        if not is_apart and _holds_no_work(project, starter, names):
            for name in names:
                if name in files:
                    write_whole(project / name, files[name])
                else:
                    (project / name).unlink()
            return project
        copies = (workbook / BACKUPS / f"{family.id}-draft-{number}" for number in count(1))
        copy = next(path for path in copies if not path.exists())
        for name, text in files.items():
            write_whole(copy / name, text)
        return copy
    except OSError as error:
        raise InputError(f"Could not write {error.filename}: {error.strerror}.") from None


def _holds_no_work(project: Path, starter: Program, names: list[str]) -> bool:
    try:
        is_untouched = not read_program(project, starter).files_unlike(starter)
    except InputError:
        return False
    return is_untouched and not any(
        (project / name).is_symlink() or (name not in starter.files and (project / name).exists())
        for name in names
    )


def _program_of(event: Event, starter: Program) -> Program:
    if starter.is_cell:
        return Program.of(event.source)
    files = {**starter.files, **{n: text for n, text in event.files.items() if _is_inside(n)}}
    return Program({name: text for name, text in files.items() if text is not None}, starter.module)


def _is_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # It splits at either kind of slash.
    return bool(path.parts) and not path.anchor and ".." not in path.parts
