"""What the steps have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import ClassVar

from failuremap.errors import InputError
from failuremap.judging.judge import Judge
from failuremap.model import Outcome, Program
from failuremap.runners.cases import call
from failuremap.values import Args

_SNIPPET_DRIVER = """
from functools import partial as _partial
from failuremap.execution import snippets as _snippets
observe = _partial(_snippets.{}, globals().get("observe"))
"""


class SkillStep(ABC):
    name: ClassVar[str]

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.family = judge.family

    def lay_out(self, folder: Path) -> None:  # noqa: B027
        """Put whatever the step needs into the lesson's folder, unless it is there."""

    @abstractmethod
    def complaints(self) -> Iterator[str]:
        """For the audit: whatever the author's table claims and a run does not bear out."""

    @abstractmethod
    def solution(self) -> str:
        """For the instructor's guide. Backticks mark code, and line breaks count."""

    def _snippet(self, function: str, program: Program, args: Args) -> Outcome:
        """Call a function of `execution.snippets` in the runner."""
        contract = self.family.contract
        driver = contract.driver + _SNIPPET_DRIVER.format(function)
        return call(program, args, replace(contract, driver=driver), self.judge.own_limits)


def letter(index: int) -> str:
    return ascii_uppercase[index]


def index_of(given: object, count: int, what: str) -> int:
    letters = list(ascii_uppercase[:count])
    if (typed := str(given).strip().upper()) not in letters:
        raise InputError(f"Name {what} by its letter, as text: {', '.join(letters)}.")
    return letters.index(typed)
