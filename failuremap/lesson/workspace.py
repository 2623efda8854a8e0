"""The learner's code, wherever it is: in a notebook's cell or in a folder."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from types import ModuleType
from typing import Any, ClassVar

from failuremap.core.errors import InputError
from failuremap.judge.unchanged import is_unchanged
from failuremap.lesson.drafts import Draft
from failuremap.lesson.live_import import LivePackage
from failuremap.model import Family, Program


class Workspace(ABC):
    name: ClassVar[str]
    # Whether a draft comes back by being pasted in, and not by `restore`.
    takes_text: ClassVar[bool]
    # How a notebook's own cells import the code, if they can.
    package: LivePackage | None = None

    def __init__(self, family: Family) -> None:
        self.family = family

    @abstractmethod
    def read(self) -> Program:
        """The code as it was last run or saved."""

    @abstractmethod
    def imported(self) -> AbstractContextManager[ModuleType]:
        """A fresh copy of the code in this very process, where pdb can reach it."""

    @property
    @abstractmethod
    def how_to_repair(self) -> str: ...

    @property
    @abstractmethod
    def notes(self) -> tuple[str, ...]:
        """What a verdict should add about the code that was read."""

    @property
    def place(self) -> str:
        """Equal for two reads from the same cell or folder. Empty if that is not known."""
        return self.family.id

    @property
    def is_outdated(self) -> bool:
        """Whether it was given by an earlier edition of the lesson."""
        return False

    def untouched(self, program: Program) -> set[str]:
        """The files that are known to be as they were given, in whichever edition."""
        return set()

    def repair(self) -> Program | None:
        """The code, once it differs from the broken code."""
        program = self.read()
        return None if is_unchanged(program, self.family.starter) else program

    def give(self, source: str) -> None:
        """Take this text as the code."""
        raise InputError(f"This lesson is checked from {self.name}. {self.how_to_repair}")

    def restore(self, draft: Draft) -> str:
        """Bring a draft back without losing other work, and say where it is."""
        raise InputError(f"Paste the draft into {self.name}.")

    def saw(self, cell: str, metadata: Mapping[str, Any]) -> bool:
        """Take note of a cell that is about to run, and say whether it is the repair."""
        return False

    def forget(self, cell_ids: list[str]) -> None:  # noqa: B027
        """These cells have been deleted."""
