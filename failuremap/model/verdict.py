"""The judge's answer, as data. `wording` makes its sentences."""

from dataclasses import dataclass, field
from typing import Any, Literal

from failuremap.model import wording
from failuremap.model.outcome import Fault, Result
from failuremap.model.program import Program


@dataclass(frozen=True)
class Changes:
    """Labels of the checks on which a program differs from the broken one, or fails as it does."""

    fixed: tuple[str, ...] = ()
    still_failing: tuple[str, ...] = ()
    newly_broken: tuple[str, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """How much was tried. `inputs` says where those beyond the written checks come from."""

    checks: int = 0
    variants: int = 0
    generated: int = 0
    inputs: Literal["generated", "derived", "tests", "none"] = "none"
    passed_every_check: bool = False
    tests: int = 0


@dataclass(frozen=True)
class Verdict:
    """Wrong repairs that behave alike have equal `behaviour`.

    A repair `differs` if it fails only on an input that may be outside the contract.
    `fault` is one that belongs to no single check. `remark` says why nothing was run.
    `program` is the code that was judged, and `starter` the code that it repairs.
    """

    status: Literal["passed", "failed", "differs", "not attempted"]
    remark: str = ""
    fault: Fault | None = None
    counterexample: Result | None = None
    depends_on: Literal["earlier calls", "hash order"] | None = None
    evidence: Evidence = Evidence()
    changes: Changes = Changes()
    resembles: Literal["broken", "attempt"] | None = None
    attempt_fault: str = ""
    fixes_report: bool = False
    behaviour: str = ""
    printed: str = ""
    logged: str = ""
    notes: tuple[str, ...] = ()
    program: Program | None = field(default=None, repr=False)
    starter: Program | None = field(default=None, repr=False)

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def reason(self) -> str:
        return wording.reason(self)

    @property
    def stopped_by(self) -> Fault | None:
        """Why the code gave no result, if that is how it failed."""
        return self.counterexample.outcome.fault if self.counterexample else self.fault

    @property
    def traceback(self) -> str:
        return self.stopped_by.traceback if self.stopped_by else ""

    def as_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "passed": self.passed,
            "fixtures": self.evidence.passed_every_check,
            "reason": self.reason,
            "counterexample": self.counterexample and self.counterexample.as_json(),
            "resembles": self.resembles,
        }
