"""All that a hand-in has on one lesson."""

from dataclasses import dataclass, field

from failuremap.model import Program


@dataclass(frozen=True)
class SavedRepair:
    """`cell` is 0 for a script or a folder. `note` is told if this repair decides the result.

    One that is `as_given` was never edited, though the lesson may have changed since. A
    `last_resort` counts only if it passes.
    """

    file: str
    cell: int
    program: Program
    note: str = ""
    as_given: bool = False
    last_resort: bool = False

    @property
    def place(self) -> str:
        return f"cell {self.cell} of {self.file}" if self.cell else self.file


@dataclass
class Work:
    """In each file, the last repair comes first. `cases` is the code of each guard cell."""

    files: list[str] = field(default_factory=list)
    repairs: list[SavedRepair] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cases: list[str] = field(default_factory=list)
