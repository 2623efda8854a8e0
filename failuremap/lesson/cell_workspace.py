"""A repair in a notebook's cell.

The whole cell is judged, as text: a function object would lose the helpers beside it, and would
bring along whatever else the notebook has defined.
"""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from difflib import SequenceMatcher, get_close_matches
from types import ModuleType
from typing import Any

from failuremap.lesson.in_kernel import module_of
from failuremap.lesson.workspace import Workspace
from failuremap.model import Family, Program
from failuremap.model.repair_cell import code_in, defined_names, is_repair_of, is_tagged


class CellWorkspace(Workspace):
    """Of the cells that are tagged or define the lesson's code, the one run last counts."""

    name = "the repair cell"
    takes_text = True

    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self._tagged: dict[str, str] = {}
        self._other: str | None = None
        self._other_id = ""
        self._given_as_text = self._sees_tags = False

    def read(self) -> Program:
        source = next(reversed(self._tagged.values()), None) if self._other is None else self._other
        return self.family.starter if source is None else Program.of(source)

    def imported(self) -> AbstractContextManager[ModuleType]:
        program = self.repair() or self.family.starter
        return nullcontext(module_of(program, driven=bool(self.family.contract.driver)))

    @property
    def how_to_repair(self) -> str:
        return "Edit the repair cell, and run it."

    @property
    def place(self) -> str:
        return self._other_id if self._other is not None else next(reversed(self._tagged), "")

    @property
    def notes(self) -> tuple[str, ...]:
        if self._given_as_text:
            return ()
        if self._other is not None and self._sees_tags:
            return (
                "This code is not in the repair cell. It counts in grading while its cell stays in "
                "the saved notebook, but it is safer in the repair cell.",
            )
        if len(self._tagged) > 1:
            return (
                f"{len(self._tagged)} repair cells have been run, and the one run last was "
                "checked. Delete the others before you hand the notebook in.",
            )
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
        cell_id = metadata.get("cellId", "")
        self._sees_tags |= "tags" in metadata or "trusted" in metadata
        if is_tagged(metadata.get("tags", ()), cell_id):
            self._tagged.pop(cell_id, None)
            self._tagged[cell_id], self._other = code_in(cell), None
        elif is_repair_of(self.family, cell) or self._is_edit_of_other(cell, cell_id):
            self._other, self._other_id = code_in(cell), cell_id
        else:
            return False
        self._given_as_text = False
        return True

    def _is_edit_of_other(self, cell: str, cell_id: str) -> bool:
        """Some clients send no tags, and some no ids. A misspelt repair is still the repair."""
        if cell_id and cell_id == self._other_id:
            return True
        if self._sees_tags:
            return False
        earlier = (self._other or self.family.starter.text).split()
        alike = SequenceMatcher(None, earlier, cell.split(), autojunk=False).ratio() > 0.7
        return alike or bool(get_close_matches("solve", defined_names(cell), cutoff=0.75))
