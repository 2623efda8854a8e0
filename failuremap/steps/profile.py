"""Measure: read a profile at two sizes, and name the function that makes the work grow."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field

from failuremap.core.errors import InputError
from failuremap.core.tables import Table, Text
from failuremap.core.text import shorten
from failuremap.model import Program
from failuremap.steps.answers import Feedback
from failuremap.steps.step import Prose, Step

# Twice the input takes about 2 times the calls in linear code, and 4 times in quadratic code.
STEEP = 3


@dataclass(frozen=True)
class ProfileRow:
    """`calls` are at the two sizes. `seconds`, with all that it called, and `caller` are at the
    larger."""

    file: str
    function: str
    calls: tuple[int, int]
    seconds: float
    caller: str

    @property
    def growth(self) -> float:
        return self.calls[1] / max(self.calls[0], 1)


def growth_of(rows: list[ProfileRow]) -> float:
    return sum(row.calls[1] for row in rows) / max(sum(row.calls[0] for row in rows), 1)


def behind_the_growth(rows: list[ProfileRow]) -> set[ProfileRow]:
    """The rows that grow steeply, their callers, and so on upwards."""
    found = {row for row in rows if row.growth > STEEP}
    while more := {r for r in rows if any(r.function == one.caller for one in found)} - found:
        found |= more
    return found


class ProfileTable(Table):
    code: Text
    size: Annotated[int, Field(ge=1)]
    culprits: Annotated[list[Text], Field(min_length=1)]
    why: Prose


class ProfileStep(Step[ProfileTable]):
    name = "profile"
    heading = "Measure"
    skill = "measure"
    schema = ProfileTable
    actions = ("profile", "name_function")
    events = ("profile",)
    guidance = {
        "default": (
            "Guesses about speed are usually wrong, so measure. Work that keeps pace with the "
            "input doubles when the input does; look for what grows faster, and then for the "
            "function that asks for all that work. To profile anything else, put `%prun` before "
            "it in a cell."
        ),
    }

    def profile(self, version: str = "broken") -> list[ProfileRow]:
        """Run one version under cProfile at two sizes. The most called function comes first."""
        return self.rows(self.lesson.version(version))

    def name_function(self, function: str) -> Feedback:
        """Name the function that makes the work grow, as the profile does."""
        return self.lesson.answered("profile", self._assess(function), str(function))

    @property
    def sizes(self) -> tuple[int, int]:
        return self.table.size, 2 * self.table.size

    @cached_property
    def broken(self) -> list[ProfileRow]:
        return self.rows(self.family.starter)

    def rows(self, program: Program) -> list[ProfileRow]:
        """The most called first."""
        small, large = (self._profile(program, size) for size in self.sizes)
        before = {(file, function): calls for file, function, calls, *_ in small}
        rows = [
            ProfileRow(file, function, (before.get((file, function), 0), calls), seconds, caller)
            for file, function, calls, seconds, caller in large
        ]
        return sorted(rows, key=lambda row: (-row.calls[1], row.file, row.function))

    def _assess(self, function: str) -> Feedback:
        typed = str(function).strip().removesuffix("()")
        named = [row for row in self.broken if f".{row.function}".endswith(f".{typed}")]
        named = [row for row in named if row.function == typed] or named
        if len({row.function for row in named}) != 1:
            choices = " or ".join(row.function for row in named) or "a function of the profile"
            raise InputError(f"{shorten(typed, 60)!r} is not one function's name. Give {choices}.")
        row = named[0]
        if row.function in self.table.culprits:
            return Feedback("right", True, f"Yes: {row.function}.", self.table.why)
        detail = f"Twice the input makes {row.growth:.1f} times the calls to it. "
        if row.growth > STEEP:
            detail += "But a function does not choose how often it is called. Follow its callers."
        elif row in behind_the_growth(self.broken):
            detail += "The work that grows is done under it. Which function decides on that work?"
        else:
            detail += "Look for calls that grow faster than the input, and follow their callers."
        return Feedback("wrong", False, f"The fault is not in {row.function}.", detail)

    def complaints(self) -> Iterator[str]:
        for role in ("broken", "fixed"):
            growth = growth_of(self.rows(self.family.versions[role]))
            if (growth > STEEP) != (role == "broken"):
                yield (
                    f"profile: twice the size makes {growth:.1f} times the calls in the {role} "
                    f"program. It must be over {STEEP} only when broken. Change `code` or `size`."
                )
        for name in sorted({*self.table.culprits} - {row.function for row in self.broken}):
            yield f"profile: the culprit {name!r} is never called. Give its qualified name."

    def solution(self) -> str:
        return f"`{self.table.culprits[0]}`. {self.table.why}"

    def _profile(self, program: Program, size: int) -> list[tuple[str, str, int, float, str]]:
        outcome = self._snippet("profile", program, (self.table.code, size, [*program.code]))
        if outcome.fault:
            raise InputError(f"There is no profile: at size {size:,} the code {outcome.told}")
        return list(outcome.value)
