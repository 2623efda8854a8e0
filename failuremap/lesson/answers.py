"""What a lesson's actions give back."""

from collections.abc import Callable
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
    evidence_of: Literal["broken", "attempt", "patch"] = "broken"
    changes: Changes | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """Each version and its results. `judged` is False where no right result is known.

    `on_reveal` is called when the fixed code is handed out.
    """

    versions: dict[str, Program] = field(repr=False)
    results: dict[str, tuple[Result, ...]]
    judged: bool = True
    note: str = ""
    on_reveal: Callable[[], object] = field(default=str, repr=False, compare=False)

    @property
    def sources(self) -> dict[str, str]:
        self.on_reveal()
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
    slip: tuple[Program, Program] | None = field(default=None, repr=False)
    cases: tuple[Any, ...] = ()
    tests: dict[str, tuple[TestResult, ...]] = field(default_factory=dict)
    pytest_source: str = ""
    on_reveal: Callable[[], object] = field(default=str, repr=False, compare=False)

    @property
    def missed(self) -> str:
        if self.slip:
            self.on_reveal()
        return self.slip[1].text if self.slip else ""
