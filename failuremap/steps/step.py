"""What a step declares, and what it may do."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import AfterValidator

from failuremap.core.errors import InputError
from failuremap.core.tables import Text
from failuremap.core.values import Args
from failuremap.judge.judge import Judge
from failuremap.model import Markdown, Outcome, Program
from failuremap.model.origin import OWN_COPY
from failuremap.runner.cases import call

if TYPE_CHECKING:
    from failuremap.lesson.lesson import Lesson

Data = TypeVar("Data")
Prose = Annotated[Text, AfterValidator(Markdown)]

_SNIPPET_DRIVER = """
from functools import partial as _partial
from failuremap.runner.child import snippets as _snippets
observe = _partial(_snippets.{}, globals().get("observe"))
"""


@dataclass(frozen=True)
class CodeCell:
    id: str
    source: str
    metadata: dict[str, Any] = field(default_factory=dict)


class Step(Generic[Data]):
    """A subclass is a step. The audit and the notebook's builder make one without a `lesson`."""

    name: ClassVar[str]
    heading: ClassVar[str]
    # The key in `model.skills.SKILLS` of what it teaches.
    skill: ClassVar[str] = ""
    # The type of the table that an author writes under its name in family.toml.
    schema: ClassVar[Any] = None
    # Its methods that a notebook calls as `lesson.NAME`.
    actions: ClassVar[tuple[str, ...]] = ()
    # What it records in the learner's progress.
    events: ClassVar[tuple[str, ...]] = ()
    # The text above it: for a "library", a lesson that takes a "snippet", a "project", the "first"
    # lesson, an "easy" one, or by "default". The first of these that fits is used.
    guidance: ClassVar[dict[str, str]] = {}

    def __init__(self, judge: Judge, lesson: "Lesson | None" = None) -> None:
        self.judge, self.family, self._lesson = judge, judge.family, lesson

    @property
    def lesson(self) -> "Lesson":
        assert self._lesson
        return self._lesson

    @staticmethod
    def load(table: Any, broken: Program, path: Path) -> Any:
        """Check the author's table beyond its schema, and give the step's `table`."""
        return table

    @property
    def table(self) -> Data:
        if self.name not in self.family.tables:
            raise InputError(f"This lesson has no step {self.name!r}.")
        table: Data = self.family.tables[self.name]
        return table

    def introduction(self) -> str:
        family = self.family
        fits = {
            "library": family.origin,
            "snippet": family.takes_snippets,
            "project": family.files,
            "first": family.opens_course,
            "easy": family.difficulty <= 2,
            "default": True,
        }
        text = next((self.guidance[key] for key in fits if fits[key] and key in self.guidance), "")
        module = OWN_COPY * bool(family.origin) + family.contract.package
        return text.replace("{id}", family.id).replace("{module}", module)

    def cells(self) -> list[CodeCell]:
        return [self._showing(f"lesson.show.{self.name}()")]

    def lay_out(self) -> None:
        """Put whatever the step needs into the lesson's folder, unless it is there."""

    def complaints(self) -> Iterator[str]:
        """For the audit: whatever the author's table claims and a run does not bear out."""
        return iter(())

    def solution(self) -> str:
        """For the instructor's guide. Backticks mark code, and line breaks count."""
        return ""

    def _showing(self, source: str) -> CodeCell:
        return CodeCell(f"show-{self.name}", source)

    def _snippet(self, function: str, program: Program, args: Args) -> Outcome:
        """Call a function of `runner.child.snippets` in the runner."""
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
