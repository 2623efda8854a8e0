"""Which notebook cell holds a lesson's repair.

The whole cell is judged, as text: a function object would lose the helpers beside it, and would
bring along whatever else the notebook has defined.
"""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

REPAIR_TAG = "repair"
# A repair that is a whole script starts with this line, so that the kernel does not run it.
SCRIPT_MAGIC = "%%repair"

_DEFINES_SOLVE = re.compile(r"^(?:async\s+)?def\s+solve\b|^solve\s*[:=]", re.MULTILINE)


def code_in(cell: str) -> str:
    """A blank line stands in for the magic, so that line numbers stay those of the cell."""
    return cell.removeprefix(SCRIPT_MAGIC)


def defines_solve(cell: str) -> bool:
    return cell.startswith(SCRIPT_MAGIC) or bool(_DEFINES_SOLVE.search(cell))


def is_unchanged(source: str, starter: str) -> bool:
    """Comments and layout do not make an attempt."""
    try:
        return ast.dump(ast.parse(source)) == ast.dump(ast.parse(starter))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


@dataclass
class Repair:
    """The cells run for one lesson. Some clients do not send tags; then `solve` is the sign."""

    tagged: dict[str, str] = field(default_factory=dict)
    untagged: str | None = None

    @property
    def source(self) -> str | None:
        return next(reversed(self.tagged.values()), self.untagged)

    @property
    def notes(self) -> tuple[str, ...]:
        if len(self.tagged) > 1:
            return (
                f"{len(self.tagged)} repair cells have been run, and the one run last was checked. "
                "Delete the others before you hand the notebook in.",
            )
        if self.tagged and self.untagged:
            return ("Another cell defines solve too. Only the repair cell is checked.",)
        return ()


class CellWatcher:
    def __init__(self) -> None:
        self._repairs: dict[str, Repair] = {}
        self._open: Repair | None = None

    def open(self, *names: str) -> Repair:
        """Cells that name no lesson belong, from now on, to this one."""
        self._open = self._repairs.setdefault(names[0], Repair())
        self._repairs.update(dict.fromkeys(names, self._open))
        return self._open

    def saw(self, cell: str, metadata: Mapping[str, Any]) -> None:
        for repair in self._repairs.values():
            for deleted in metadata.get("deletedCells", ()):
                repair.tagged.pop(deleted, None)
        if REPAIR_TAG in metadata.get("tags", ()):
            named = metadata.get("failuremap", {}).get("lesson")
            if owner := self._repairs.setdefault(named, Repair()) if named else self._open:
                cell_id = metadata.get("cellId", "")
                owner.tagged.pop(cell_id, None)
                owner.tagged[cell_id], owner.untagged = code_in(cell), None
        elif self._open and defines_solve(cell):
            self._open.untagged = code_in(cell)
