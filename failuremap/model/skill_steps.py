"""What an author says for each of the steps that teach one skill of debugging."""

from dataclasses import dataclass
from typing import Any

from failuremap.model.program import Program


@dataclass(frozen=True)
class Reduce:
    """`source` defines `make` and `case`. `smallest` holds line numbers of the file."""

    file: str
    header: int
    smallest: tuple[int, ...]
    source: str


@dataclass(frozen=True)
class Explanation:
    text: str
    right: bool


@dataclass(frozen=True)
class Probe:
    """`predicts` holds the code's result under each explanation."""

    question: str
    code: str
    predicts: tuple[Any, ...]


@dataclass(frozen=True)
class Hypothesis:
    explanations: tuple[Explanation, ...]
    probes: tuple[Probe, ...]


@dataclass(frozen=True)
class Change:
    """A commit that the author wrote, and the files that it changed, as they were before it."""

    message: str
    before: dict[str, str]
    culprit: bool


@dataclass(frozen=True)
class Bisect:
    """`changes` has the newest first. `starter` and `answer` are scripts for `git bisect run`."""

    changes: tuple[Change, ...]
    starter: str
    answer: str


@dataclass(frozen=True)
class Profile:
    code: str
    size: int
    culprits: tuple[str, ...]
    why: str


@dataclass(frozen=True)
class Invariant:
    starter: str
    answer: str


@dataclass(frozen=True)
class Patch:
    note: str
    program: Program
    right: bool
    why: str


@dataclass(frozen=True)
class SkillSteps:
    """One field for each step, empty unless the lesson has it."""

    reduce: Reduce | None = None
    hypothesis: Hypothesis | None = None
    bisect: Bisect | None = None
    profile: Profile | None = None
    invariant: Invariant | None = None
    patches: tuple[Patch, ...] = ()


SKILL_STEPS = tuple(SkillSteps.__dataclass_fields__)
