"""Everything that is known about what earlier releases stored. No other module knows of them.

`tests/stored/` has a folder for each format, and every one must open whole.
"""

import ast
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from failuremap.model import Contract, Family
from failuremap.model.hashes import RULES, checks_hash, fault_hash

if TYPE_CHECKING:
    from failuremap.workbook.journal import Event

# The fault hashes of the last release that stored none. Never regenerate it.
_UNMARKED_FAULTS = Path(__file__).with_name("unmarked_faults.json")
_GIVEN_CELLS = ("title", "open", "about-", "show-", "explore", "repair", "back")


def upgraded_events(events: Sequence["Event"], family: Family) -> list["Event"]:
    """A lesson's events, with the hashes that this release would have stored."""
    if not events:
        return []
    # Format 1 at first left the contract's rules out of the hash of the checks.
    plain = replace(family.contract, **{rule: getattr(Contract, rule) for rule in RULES})
    renewed = {checks_hash(replace(family, contract=plain)): checks_hash(family)}
    unmarked = stored_fault_hash(None, family)

    def upgraded(event: "Event") -> "Event":
        checks = renewed.get(event.checks_hash, event.checks_hash)
        if "there was no time for the other" in event.reason:  # Such a check no longer passes.
            checks = ""
        hashes = {"fault_hash": event.fault_hash or unmarked, "checks_hash": checks}
        return event.model_copy(update=hashes)

    return list(map(upgraded, events))


def stored_fault_hash(mark: object, family: Family) -> object:
    """Unmarked work on a lesson that was never in the course is taken to be current."""
    return mark or _unmarked_faults().get(family.id) or fault_hash(family)


def unrecorded_reset(events: Sequence["Event"], family: Family, workbook: Path) -> datetime | None:
    """Before format 3 a reset was no event, and left only a backup named after the local time."""
    if all(e.format >= 3 for e in events) or any(event.event == "reset" for event in events):
        return None
    times = []
    name = re.compile(rf"{re.escape(family.id)}-(\d{{8}}-\d{{6}})-\d+(\.ipynb)?")
    with suppress(OSError):
        for found in filter(None, map(name.fullmatch, os.listdir(workbook / "backups"))):
            with suppress(ValueError, OverflowError, OSError):
                time = datetime.strptime(found[1], "%Y%m%d-%H%M%S").astimezone(UTC)
                times.append(time.replace(microsecond=999_000))
    # After a move to an earlier time zone, a reset can seem to be still to come.
    return max(
        (time for time in times if events[0].time <= time <= datetime.now(UTC)), default=None
    )


def can_have_driver(contract_format: int) -> bool:
    """In format 1, a driver.py beside a contract was just a file."""
    return contract_format > 1


def as_call(answer: str, family: Family) -> str:
    """Release 0.1.0 stored the evidence on a patch without the call around its arguments."""
    try:
        ast.literal_eval(f"[{answer}\n]")
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return answer
    return f"{family.contract.function}({answer})"


def package_needs_driver(contract_format: int) -> bool:
    return contract_format < 3


def is_unmarked_workbook(folder: Path, *, inside: Path) -> bool:
    """Release 0.1.0 gave a new workbook no workbook.toml, and it may stand inside another."""
    is_nested = inside in folder.parents and os.path.exists(inside / "00-start.ipynb")
    return is_nested and len([*folder.glob("*.ipynb")]) > 1


def is_given_cell(cell_id: str) -> bool:
    """A repair cell of release 0.1.0 has no digest of its own, only one shared with these cells."""
    return cell_id.startswith(_GIVEN_CELLS)


@cache
def _unmarked_faults() -> dict[str, str]:
    faults: dict[str, str] = json.loads(_UNMARKED_FAULTS.read_bytes())
    return faults
