"""The frozen values that every other layer shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from failuremap.values import Args, jsonable, same, shorten, write_call

ROLES = ("broken", "attempt", "fixed")
STEPS = ("report", "predict", "break", "trace", "review", "repair", "guard", "compare", "debrief")


@dataclass(frozen=True)
class Contract:
    """What `solve` must do. Lessons on one contract share an evaluation group."""

    title: str
    text: str
    category: str
    evaluation_group: str
    limitations: str
    folder: Path | None = None
    keeps_input: bool = False
    oracle: str = ""
    survivors: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    """A public bug report, and what it shows."""

    title: str
    url: str
    shows: str


@dataclass(frozen=True)
class Family:
    """One lesson: three programs and everything that is said about them.

    An authored family has a `folder`, and its prose is Markdown. An imported one has `records`,
    and its prose is plain text that must never be read as markup.
    """

    id: str
    title: str
    contract: Contract
    programs: Mapping[str, str]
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
    kind: str = ""
    difficulty: int = 3
    minutes: int = 20
    steps: tuple[str, ...] = STEPS
    opens_course: bool = False
    example: str = ""
    predict: str = ""
    faulty_lines: tuple[int, ...] = ()
    spoilers: tuple[str, ...] = ()
    reports: tuple[Report, ...] = ()
    record: str | None = None
    former_ids: tuple[str, ...] = ()
    folder: Path | None = None
    records: tuple[Mapping[str, Any], ...] = ()

    @property
    def notebook(self) -> str:
        return f"{self.id}.ipynb"


@dataclass(frozen=True)
class Check:
    """One input with its right result.

    A record's harness may call `solve` with things that are not plain data, or not at all. Then
    `args` is None, `shown` says what was seen, and `origin` is (variant, number of the call).
    """

    label: str
    args: Args | None
    expected: Any
    shown: str = ""
    origin: tuple[int, int] | None = None

    @property
    def call(self) -> str:
        return self.shown if self.args is None else write_call(self.args)


FaultKind = Literal[
    "error", "syntax", "missing", "exit", "input", "result",
    "timeout", "memory", "output", "crash", "skipped",
]  # fmt: skip


@dataclass(frozen=True)
class Fault:
    """Why a call gave no value. `message` completes the sentence "The code …"."""

    kind: FaultKind
    message: str
    error: str = ""
    traceback: str = ""

    @property
    def brief(self) -> str:
        """A few words that are the same in every Python version."""
        if self.kind == "error":
            return f"raises {self.error}"
        return "not run" if self.kind == "skipped" else f"no result ({self.kind})"


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    fault: Fault | None = None
    printed: str = ""
    changed_input: bool = False

    def gives(self, expected: Any) -> bool:
        return self.fault is None and same(self.value, expected)

    def behaves_like(self, other: "Outcome") -> bool:
        if self.fault and other.fault:
            return self.fault.brief == other.fault.brief
        return other.fault is None and self.gives(other.value)

    @property
    def brief(self) -> str:
        return self.fault.brief if self.fault else repr(self.value)

    @property
    def told(self) -> str:
        """Completes the sentence "The code …"."""
        return self.fault.message if self.fault else f"returned {shorten(self.brief, 200)}"


@dataclass(frozen=True)
class Result:
    """What one program did on one check."""

    check: Check
    outcome: Outcome
    passed: bool

    def as_json(self) -> dict[str, Any]:
        args, fault = self.check.args, self.outcome.fault
        return {
            "input": jsonable(args[0] if args and len(args) == 1 else args),
            "call": self.check.call,
            "expected": jsonable(self.check.expected),
            "actual": jsonable(self.outcome.value),
            "error": fault.message if fault else None,
        }


@dataclass(frozen=True)
class Changes:
    """Labels of the checks on which a program differs from the broken one, or fails as it does."""

    fixed: tuple[str, ...] = ()
    still_failing: tuple[str, ...] = ()
    newly_broken: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """The judge's answer. Wrong repairs that behave alike have equal `behaviour`."""

    status: Literal["passed", "failed", "not attempted"]
    reason: str
    counterexample: Result | None = None
    changes: Changes = Changes()
    resembles: Literal["broken", "attempt"] | None = None
    behaviour: str = ""
    printed: str = ""
    traceback: str = ""
    notes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "reason": self.reason,
            "counterexample": self.counterexample and self.counterexample.as_json(),
            "resembles": self.resembles,
        }


@dataclass(frozen=True)
class Step:
    """The moment before a line runs or, with `returned`, the moment a function returns."""

    line: int
    function: str
    depth: int
    variables: Mapping[str, str]
    returned: str | None = None


@dataclass(frozen=True)
class Trace:
    """`cut` says why the steps stop early, and is empty for a whole run."""

    source: str
    steps: tuple[Step, ...]
    outcome: Outcome
    cut: str = ""
