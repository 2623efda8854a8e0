"""Which notebook cell holds a lesson's repair.

The whole cell is judged, as text: a function object would lose the helpers beside it, and would
bring along whatever else the notebook has defined.
"""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches
from typing import Any

from failuremap.model import Family, Program

REPAIR_TAG = "repair"
# A repair that is a whole script starts with this line, so that the kernel does not run it.
SCRIPT_MAGIC = "%%repair"

_DEFINES_SOLVE = re.compile(r"^(?:async\s+)?def\s+solve\b|^solve\s*[:=]", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:async\s+)?(?:def|class)\s+(\w+)", re.MULTILINE)


def code_in(cell: str) -> str:
    """A blank line stands in for the magic, so that line numbers stay those of the cell."""
    return cell.removeprefix(SCRIPT_MAGIC)


def defines_solve(cell: str) -> bool:
    return cell.startswith(SCRIPT_MAGIC) or bool(_DEFINES_SOLVE.search(cell))


def is_repair_of(family: Family, cell: str) -> bool:
    """Whether an untagged cell defines what the lesson's checks call."""
    if not family.contract.driver:
        return defines_solve(cell)
    wanted = set(_DEFINITION.findall(family.starter.text))
    return 2 * len(wanted.intersection(_DEFINITION.findall(cell))) > len(wanted)


class RepairCells:
    """The cells run for one lesson. With `latest_wins`, a tag gives a cell no precedence."""

    def __init__(self, family: Family, *, latest_wins: bool = False) -> None:
        self.family = family
        self._latest_wins = latest_wins
        self._tagged: dict[str, str] = {}
        self._other: str | None = None
        self._other_id = ""
        self._given_as_text = self._sees_tags = False

    def read(self) -> Program | None:
        tagged = next(reversed(self._tagged.values()), None)
        source = self._other if tagged is None or self._other_counts else tagged
        return None if source is None else Program.of(source)

    @property
    def place(self) -> str:
        """The id of the cell that `read` gives, if the client sends ids."""
        return self._other_id if self._other_counts else next(reversed(self._tagged), "")

    @property
    def notes(self) -> tuple[str, ...]:
        if self._given_as_text:
            return ()
        if self._other_counts and self._sees_tags:
            return (
                "This code is not in the repair cell. It counts in grading while its cell stays in "
                "the saved notebook, but it is safer in the repair cell.",
            )
        if len(self._tagged) > 1:
            return (
                f"{len(self._tagged)} repair cells have been run, and the one run last was "
                "checked. Delete the others before you hand the notebook in.",
            )
        if self._tagged and self._other:
            return ("Another cell defines solve too. Only the repair cell is checked.",)
        return ()

    def give(self, source: str) -> None:
        self._tagged.clear()
        self._other, self._other_id, self._given_as_text = source, "", True

    def forget(self, cell_ids: list[str]) -> None:
        for cell_id in cell_ids:
            self._tagged.pop(cell_id, None)
        if self._other_id in cell_ids:
            self._other, self._other_id = None, ""

    def saw(self, cell: str, metadata: Mapping[str, Any]) -> bool:
        """Take note of a cell that is about to run, and say whether it is a repair."""
        cell_id = metadata.get("cellId", "")
        self._sees_tags |= "tags" in metadata or "trusted" in metadata
        if REPAIR_TAG in metadata.get("tags", ()) or cell_id == REPAIR_TAG:
            self._tagged.pop(cell_id, None)
            self._tagged[cell_id], self._other = code_in(cell), None
        elif is_repair_of(self.family, cell) or self._is_edit_of_other(cell, cell_id):
            self._other, self._other_id = code_in(cell), cell_id
        else:
            return False
        self._given_as_text = False
        return True

    @property
    def _other_counts(self) -> bool:
        if self._other is None:
            return False
        starter = self.family.starter.text.strip()
        return self._latest_wins or all(code.strip() == starter for code in self._tagged.values())

    def _is_edit_of_other(self, cell: str, cell_id: str) -> bool:
        """Some clients send no tags, and some no ids. A misspelt repair is still the repair."""
        if cell_id and cell_id == self._other_id:
            return True
        if self._sees_tags:
            return False
        earlier = (self._other or self.family.starter.text).split()
        alike = SequenceMatcher(None, earlier, cell.split(), autojunk=False).ratio() > 0.7
        return alike or bool(get_close_matches("solve", _DEFINITION.findall(cell), cutoff=0.75))


class CellWatcher:
    """Cells that name no lesson belong to the one opened last."""

    def __init__(self) -> None:
        self._repairs: dict[str, RepairCells] = {}
        self._open: RepairCells | None = None

    def open(self, family: Family, *, latest_wins: bool = False) -> RepairCells:
        """Earlier cells are forgotten: the notebook may have been reset since they ran."""
        self._open = RepairCells(family, latest_wins=latest_wins)
        self._repairs.update(dict.fromkeys((family.id, *family.former_ids), self._open))
        return self._open

    def saw(self, cell: str, metadata: Mapping[str, Any]) -> RepairCells | None:
        """The lesson's cells that this one has joined, if it is a repair."""
        for repair in self._repairs.values():
            repair.forget(metadata.get("deletedCells", []))
        named = metadata.get("failuremap", {}).get("lesson")
        owner = self._repairs.get(named) if named else self._open
        return owner if owner and owner.saw(cell, metadata) else None
