"""A contract, and a lesson on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from failuremap.model.limits import Limits
from failuremap.model.origin import Origin
from failuremap.model.program import Place, Program

ROLES = ("broken", "attempt", "fixed")


class Markdown(str):
    """An author's prose. Any other text, such as a record's, is never read as markup."""


@dataclass(frozen=True)
class Contract:
    """What the program must do, and how that is observed. Its lessons are one evaluation group.

    `driver` is the source of a module with `observe`; without one, `solve` is called.
    `hidden_tests` are pytest files that a verdict runs, and a learner's folder lacks.
    `assets` are files that are not text, and lie beside every version's code.
    """

    title: str
    text: str
    category: str
    evaluation_group: str
    limitations: str
    folder: Path | None = None
    package: str = ""
    driver: str = ""
    compare: Literal["exact", "close", "rule"] = "exact"
    tolerance: float = 0.0
    keeps_input: bool = False
    needs: tuple[str, ...] = ()
    limits: Limits = Limits()
    inputs: int = 2_000
    oracle: str = ""
    survivors: Mapping[str, str] = field(default_factory=dict)
    hidden_tests: Mapping[str, str] = field(default_factory=dict)
    ignored_tests: tuple[str, ...] = ()
    assets: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def has_only_tests(self) -> bool:
        """A package without a driver has no cases, and is judged by its tests alone."""
        return bool(self.package) and not self.driver

    @property
    def own_limits(self) -> Limits:
        """For the lesson's own programs, which a learner's --timeout must not stop."""
        return self.limits.with_seconds(self.limits.search_seconds)

    @property
    def function(self) -> str:
        """The name under which a case is written as a call."""
        return "run" if self.driver else "solve"


@dataclass(frozen=True)
class Report:
    """A public bug report, and what it shows."""

    title: str
    url: str
    shows: str


@dataclass(frozen=True)
class Family:
    """One lesson: three versions of a program, and everything that is said about them.

    It comes from a `folder` or from `records`. A `difficulty` of 0 means that none is known.
    Of its `skills` it `teaches` some, and needs the others unannounced. `path` is its place on
    the recommended path; a lesson without one is extra practice. `tables` has, by a step's name,
    what the author wrote for that step. A package's report comes with a `snippet` that
    reproduces it. A lesson that has only tests may lack an attempt, and its written checks are the
    `failing_tests`. `drafts` are digests of texts that `new` wrote.
    """

    id: str
    title: str
    contract: Contract
    versions: Mapping[str, Program]
    track: str
    steps: tuple[str, ...]
    faulty: tuple[Place, ...]
    hints: tuple[str, ...]
    symptom: str
    cause: str
    attempt_fault: str
    repair: str
    primer: str = ""
    patch_note: str = ""
    temptation: str = ""
    principle: str = ""
    elsewhere: str = ""
    credit: str = ""
    kind: str = ""
    difficulty: int = 0
    minutes: int = 20
    opens_course: bool = False
    path: float | None = None
    skills: tuple[str, ...] = ()
    teaches: tuple[str, ...] = ()
    example: str = ""
    failing_tests: tuple[str, ...] = ()
    drafts: tuple[str, ...] = ()
    predict: str = ""
    snippet: str = ""
    explore: str = ""
    tables: Mapping[str, Any] = field(default_factory=dict)
    spoilers: tuple[str, ...] = ()
    reports: tuple[Report, ...] = ()
    record: str | None = None
    former_ids: tuple[str, ...] = ()
    folder: Path | None = None
    records: tuple[Mapping[str, Any], ...] = ()
    origin: Origin | None = None

    @property
    def notebook(self) -> str:
        return f"{self.id}.ipynb"

    @property
    def ids(self) -> tuple[str, ...]:
        """Every id under which work on this lesson may be stored."""
        return (self.id, *self.former_ids)

    @property
    def takes_snippets(self) -> bool:
        """Whether a learner types ordinary Python, and never a driver's cases."""
        return bool(self.snippet) or self.contract.has_only_tests

    @property
    def checks_file(self) -> Path:
        """A lesson's own checks overrule its contract's."""
        assert self.folder
        own = self.folder / "checks.py"
        return own if own.exists() else self.folder.parent / "checks.py"

    @property
    def starter(self) -> Program:
        return self.versions["broken"]

    @property
    def programs(self) -> dict[str, str]:
        """Each version's code as one text."""
        return {role: program.text for role, program in self.versions.items()}

    @property
    def files(self) -> list[str]:
        """What the learner edits, relative to the workbook. A repair cell is no file.

        Of a library, only the files to begin with: naming the others would need its wheel.
        """
        if self.origin:
            return [f"{self.id}/{self.origin.start}", f"{self.id}/tests/test_regression.py"]
        return [] if self.starter.is_cell else [f"{self.id}/{n}" for n in self.starter.files]


def by_id(families: Sequence[Family]) -> dict[str, Family]:
    """By former ids too, unless one is now another lesson's."""
    former = {name: family for family in families for name in family.former_ids}
    return former | {family.id: family for family in families}
