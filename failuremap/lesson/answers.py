"""What a lesson's actions give back."""

from dataclasses import dataclass, field
from typing import Any, Literal

from failuremap.model import Changes, Program, Result, TestResult, Trace


@dataclass(frozen=True)
class Feedback:
    """`status` names the case for programs; `right` is None where nothing was judged."""

    status: str
    right: bool | None
    headline: str
    detail: str = ""
    evidence: Result | None = None
    evidence_of: Literal["broken", "attempt"] = "broken"
    changes: Changes | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """Each version and its results. `judged` is False where no right result is known."""

    versions: dict[str, Program]
    results: dict[str, tuple[Result, ...]]
    judged: bool = True
    note: str = ""

    @property
    def sources(self) -> dict[str, str]:
        return {name: program.text for name, program in self.versions.items()}


@dataclass(frozen=True)
class Divergence:
    """`step` indexes both traces, and is None if the runs never differ."""

    broken: Trace
    fixed: Trace
    step: int | None


@dataclass(frozen=True)
class Guard:
    """`slip` is the fixed program, and one wrong change to it that the cases let through.

    `cases` are those that were valid. `tests` has each version's results, for pytest tests.
    """

    feedback: Feedback
    caught: int = 0
    mutants: int = 0
    slip: tuple[Program, Program] | None = None
    cases: tuple[Any, ...] = ()
    tests: dict[str, tuple[TestResult, ...]] = field(default_factory=dict)
    pytest_source: str = ""

    @property
    def missed(self) -> str:
        return self.slip[1].text if self.slip else ""
