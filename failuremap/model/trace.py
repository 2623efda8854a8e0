"""A run, line by line."""

from collections.abc import Mapping
from dataclasses import dataclass

from failuremap.model.outcome import Outcome
from failuremap.model.program import Place, Program


@dataclass(frozen=True)
class Step:
    """The moment before a line runs or, with `returned`, the moment a function returns."""

    file: str
    line: int
    function: str
    depth: int
    variables: Mapping[str, str]
    returned: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)


@dataclass(frozen=True)
class Trace:
    """`cut` says why the steps stop early, and is empty for a whole run."""

    program: Program
    steps: tuple[Step, ...]
    outcome: Outcome
    cut: str = ""

    @property
    def source(self) -> str:
        return self.program.text
