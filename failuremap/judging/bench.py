"""What a lesson can do with programs, whether it was authored or imported from records."""

from collections.abc import Sequence
from typing import Protocol

from failuremap.model import Changes, Check, Family, Outcome, Result, Trace, Verdict
from failuremap.picture import Grid
from failuremap.running.limits import DEFAULT_LIMITS, Limits
from failuremap.values import Args, shorten


class Bench(Protocol):
    family: Family

    @property
    def variants(self) -> tuple[int, ...]:
        """The numbers of the variants that there are."""

    @property
    def takes_input(self) -> bool:
        """Whether `solve` stands alone, so that `call` works."""

    def checks(self, variant: int) -> tuple[Check, ...]: ...

    def run_checks(self, source: str, variant: int) -> tuple[Result, ...]:
        """One result for each of `checks(variant)`, whatever the program does."""

    def call(self, source: str, args: Args) -> Outcome: ...

    def trace(self, source: str, check: Check) -> Trace: ...

    def objection(self, args: Args) -> str | None:
        """Why an input is known to be outside the contract."""

    def picture(self, args: Args) -> Grid | None: ...

    def judge(self, source: str, limits: Limits = DEFAULT_LIMITS) -> Verdict: ...


def changes_between(broken: Sequence[Result], other: Sequence[Result]) -> Changes:
    """Sort checks by what a program changed. A label that fails anywhere is not called fixed."""
    pairs = [
        (after.check.label, before.passed, after.passed)
        for before, after in zip(broken, other, strict=True)
        if not (after.outcome.fault and after.outcome.fault.kind == "skipped")
    ]
    failing = {label for label, _, now in pairs if not now}

    def labels(was: bool, now: bool) -> tuple[str, ...]:
        return tuple(dict.fromkeys(label for label, *state in pairs if state == [was, now]))

    fixed = tuple(label for label in labels(False, True) if label not in failing)
    return Changes(fixed, labels(False, False), labels(True, False))


def explain_failure(result: Result) -> str:
    """One sentence or two on a failed check: the call, what was wanted and what happened."""
    check, outcome = result.check, result.outcome
    call = shorten(check.call or check.label, 300)
    if outcome.gives(check.expected) and outcome.changed_input:
        return f"On {call} the code changed its input, which the contract forbids."
    text = f"{call} should give {shorten(repr(check.expected), 200)}, but the code {outcome.told}"
    if outcome.fault:
        return text
    if outcome.value == check.expected:
        return f"{text}. Types count: True is not 1, and 1.0 is not 1."
    return f"{text}."
