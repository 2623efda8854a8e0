"""What a lesson's actions give back."""

from dataclasses import dataclass
from typing import Literal

from failuremap.model import Changes, Result, Trace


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
    """Each version's source and results. `judged` is False where no right result is known."""

    sources: dict[str, str]
    results: dict[str, tuple[Result, ...]]
    judged: bool = True
    note: str = ""


@dataclass(frozen=True)
class Divergence:
    """`step` indexes both traces, and is None if the runs never differ."""

    broken: Trace
    fixed: Trace
    step: int | None


@dataclass(frozen=True)
class Guard:
    """`missed` is the source of one wrong program that the cases let through."""

    feedback: Feedback
    caught: int = 0
    mutants: int = 0
    missed: str = ""
    pytest_source: str = ""
