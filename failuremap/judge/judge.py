"""The one judge. A subclass says how programs meet their checks; the verdict is made here."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from threading import RLock
from typing import Literal

from failuremap.core.errors import InputError
from failuremap.core.values import Args, Snippet, snippet_in
from failuremap.judge.project_files import inspect_files
from failuremap.judge.search import Proof, Search
from failuremap.judge.suite import Suite, SuiteOutcome
from failuremap.model import (
    Changes,
    Check,
    Evidence,
    Family,
    Fault,
    Limits,
    Outcome,
    Program,
    Result,
    TestResult,
    Trace,
    Verdict,
)
from failuremap.runner.cases import call, run_snippet
from failuremap.runner.parallel import in_background

REPORT = "the report"
_UNSTEADY = (
    "Its result changes from run to run, or from release to release for other reasons than this "
    "bug."
)


@dataclass(frozen=True)
class Trial:
    """One result for each check. `general` is a fault that belongs to no single check."""

    results: tuple[Result, ...]
    general: Fault | None = None
    printed_on_load: str = ""

    @property
    def stopped(self) -> bool:
        return bool(self.general) or any(result.outcome.is_fatal for result in self.results)


class Judge(ABC):
    """Making one runs no program."""

    # Whether the program stands apart from its checks, so that `call` works.
    takes_input = True
    # Derived inputs that the learner has called outside the contract.
    set_aside: tuple[Args, ...] = ()

    def __init__(self, family: Family) -> None:
        self.family = family
        self.suite = Suite(family, lambda: self.fix_alone)
        self._lock = RLock()
        self._known: dict[tuple[str, bool, Search | None], tuple[Result, ...]] = {}

    @property
    @abstractmethod
    def variants(self) -> tuple[int, ...]: ...

    @abstractmethod
    def checks(self, variant: int) -> tuple[Check, ...]: ...

    @abstractmethod
    def run_checks(self, program: Program, variant: int) -> tuple[Result, ...]:
        """One result for each of `checks(variant)`, whatever the program does."""

    @abstractmethod
    def trace_case(self, program: Program, check: Check) -> Trace: ...

    @abstractmethod
    def try_written(self, program: Program, limits: Limits) -> Trial:
        """Run a program on the checks of all variants."""

    @abstractmethod
    def notes_on_pass(self, results: Sequence[Result]) -> tuple[str, ...]: ...

    @property
    def search(self) -> Search | None:
        """Without one, the written checks alone decide."""
        return None

    @property
    def generated(self) -> tuple[Check, ...]:
        return self.search.checks if self.search else ()

    def try_generated(self, program: Program, limits: Limits) -> tuple[Result, ...]:
        return self.search.results(program, limits) if self.search else ()

    def objection(self, args: Args) -> str | None:
        """Why an input is known to be outside the contract."""
        if snippet_in(args) is not None:
            right = self.family.versions["fixed"], self.fix_alone
            whole, alone = (self.call(one, args) for one in right)
            return None if whole.behaves_like(alone) else _UNSTEADY
        return self.search.inputs.objection(args) if self.search else None

    def run(
        self, program: Program, checks: Sequence[Check], limits: Limits | None = None
    ) -> tuple[Result, ...]:
        """Try inputs of the learner's own."""
        if any(check.snippet is not None for check in checks):
            return tuple(self.result(c, self.call(program, c.args or ())) for c in checks)
        if not self.search:
            raise InputError("An imported record has no rule for valid inputs, so not this step.")
        return self.search.run(program, checks, limits)

    def check_of(self, label: str, args: Args, expected: object = None) -> Check:
        if self.search and snippet_in(args) is None:
            return self.search.inputs.check(label, args, expected)
        return Check(label, args, expected)

    def result(self, check: Check, outcome: Outcome) -> Result:
        if self.search and check.snippet is None:
            return self.search.result(check, outcome)
        return Result(check, outcome, outcome.gives(check.expected))

    def call(self, program: Program | str, args: Args) -> Outcome:
        if not self.takes_input:
            raise InputError("This solve works only inside its script, so it takes no other input.")
        if (snippet := snippet_in(args)) is not None:
            return self._run_snippet(Program.of(program), snippet).outcome
        return call(program, args, self.family.contract)

    def trace(self, program: Program, check: Check) -> Trace:
        if check.snippet is not None:
            return self._run_snippet(program, check.snippet, trace=True)
        if check.test:
            return self.suite.trace(program, check.test)
        return self.trace_case(program, check)

    def _run_snippet(self, program: Program, snippet: str, *, trace: bool = False) -> Trace:
        if program.is_cell:
            raise InputError("A snippet is for a lesson on a package. Give solve's arguments.")
        limits = self.family.contract.own_limits
        return run_snippet(program, snippet, self.family, limits, trace=trace)

    @cached_property
    def fix_alone(self) -> Program:
        """The fix without its release's other changes, if it works without them."""
        fixed = self.family.versions["fixed"]
        results = self.try_written(fixed.excerpt, self.own_limits).results if fixed.excerpt else ()
        return fixed.shown if all(result.passed for result in results) else fixed

    @cached_property
    def report(self) -> Check:
        """The lesson's snippet, with what the fixed code makes of it."""
        args = (Snippet(self.family.snippet),)
        outcome = self.call(self.family.versions["fixed"], args)
        if outcome.fault:
            raise InputError(
                f"{self.family.id}: on the lesson's `snippet` even the fixed code "
                f"{outcome.fault.message}"
            )
        return Check(REPORT, args, outcome.value)

    @property
    def own_limits(self) -> Limits:
        return self.family.contract.own_limits

    def known_results(self, role: str, *, generated: bool = False) -> tuple[Result, ...]:
        """What one of the lesson's own programs does, run once."""
        search, program = self.search if generated else None, self.family.versions[role]
        with self._lock:
            if (role, generated, search) not in self._known:
                self._known[role, generated, search] = (
                    self.try_generated(program, self.own_limits)
                    if generated
                    else self.try_written(program, self.own_limits).results
                )
            return self._known[role, generated, search]

    def verdict(self, code: Program | str, limits: Limits | None = None) -> Verdict:
        program, starter = Program.of(code), self.family.starter
        # A repair may do without a file that the fix removes.
        kept = program.files.keys() | self.family.versions["fixed"].files.keys()
        wanted = {name: text for name, text in starter.files.items() if name in kept}
        fault, notes = inspect_files(program, replace(starter, files=wanted))
        if fault:
            verdict = Verdict("failed", fault=fault, behaviour=fault.brief)
        else:
            verdict = self._decide(program, limits or self.family.contract.limits)
        return replace(verdict, notes=verdict.notes + notes, program=program, starter=starter)

    def _decide(self, program: Program, limits: Limits) -> Verdict:
        is_known = ("broken", False, None) in self._known
        with nullcontext() if is_known else in_background(lambda: self.known_results("broken")):
            trial = self.try_written(program, limits)
        if fault := trial.general:
            return Verdict(
                "failed", fault=fault, behaviour=fault.brief, printed=trial.printed_on_load
            )
        written, inputs = trial.results, self._kind_of_inputs()
        holds = all(result.passed for result in written)
        # A function's inputs are cheap, and may show its failure in a smaller form.
        goes_on = holds or (inputs == "generated" and program.is_cell and not trial.stopped)
        searched = self.try_generated(program, limits) if goes_on else ()
        results = written + searched
        tested = SuiteOutcome()
        if all(result.passed for result in results):
            tested = self.suite.judge(program, limits)
        evidence = Evidence(
            len(written), len(self.variants), len(searched), inputs, holds, tested.passed
        )
        changes = changes_between(self.known_results("broken"), written)
        if tested.failure:
            return _review(tested.failure, tested, evidence, changes)
        shrinks = holds or (inputs == "generated" and not trial.stopped)
        proof = self._proof(program, limits, results, shrinks=shrinks)
        shown = (proof.result if proof else written[0]).outcome
        verdict = Verdict(
            "passed" if proof is None and holds else "failed",
            evidence=evidence,
            changes=changes,
            printed=trial.printed_on_load + shown.printed,
            logged=shown.logged,
        )
        if proof is None:
            return replace(verdict, notes=self.notes_on_pass(results))
        if shown.fault and shown.fault.kind == "slow":
            return replace(verdict, fault=shown.fault, behaviour=shown.brief)
        resembles = self._resemblance(written, searched)
        return replace(
            verdict,
            status="differs" if holds and inputs == "derived" else "failed",
            counterexample=self._as_shown(program, proof.result),
            fixes_report=bool(self.family.contract.package)
            and self.family.example in changes.fixed,
            depends_on=proof.depends_on,
            resembles=resembles,
            attempt_fault=self.family.attempt_fault if resembles == "attempt" else "",
            behaviour=shown.brief if shown.is_fatal else proof.depends_on or _signature(results),
        )

    def _as_shown(self, program: Program, result: Result) -> Result:
        """A driver may do more than a case's Python shows. Then the case is shown as it is."""
        check, outcome = result.check, result.outcome
        if not check.as_python or outcome.is_fatal:
            return result
        if self.call(program, (Snippet(check.python),)).behaves_like(outcome):
            return result
        return replace(result, check=replace(check, as_python=None))

    def _kind_of_inputs(self) -> Literal["generated", "derived", "tests", "none"]:
        if self.search and self.search.inputs.has_validator:
            return "generated"
        return "derived" if self.generated else "none"

    def _proof(
        self, program: Program, limits: Limits, results: Sequence[Result], *, shrinks: bool
    ) -> Proof | None:
        failures = [result for result in results if not result.passed and result.outcome.was_run]
        if not failures:
            return self.search.under_other_hash_seeds(program, limits) if self.search else None
        # An input that hangs the program would take too long to shrink.
        mild = [result for result in failures if not result.outcome.is_fatal]
        if self.search and mild and shrinks:
            return self.search.prove(program, mild, limits)
        return Proof(next((r for r in failures if r.outcome.is_fatal), failures[0]))

    def _resemblance(
        self, written: Sequence[Result], searched: Sequence[Result]
    ) -> Literal["broken", "attempt"] | None:
        def alike(ours: Sequence[Result], theirs: Sequence[Result]) -> bool:
            tolerance = self.family.contract.tolerance
            pairs = zip(ours, theirs, strict=False)  # A slow program has tried fewer.
            return all(one.outcome.behaves_like(other.outcome, tolerance) for one, other in pairs)

        # Where the checks cannot tell the two apart, "broken" gives less away.
        roles: tuple[Literal["broken", "attempt"], ...] = ("broken", "attempt")
        for role in filter(self.family.versions.__contains__, roles):
            if alike(written, self.known_results(role)) and (
                not searched or alike(searched, self.known_results(role, generated=True))
            ):
                return role
        return None


def _review(
    failure: TestResult, tested: SuiteOutcome, evidence: Evidence, changes: Changes
) -> Verdict:
    """The verdict on a repair that passes every case, and fails a test."""
    result, fault = failure.result, failure.stopped_by
    if fault and fault.kind == "slow":
        return Verdict("failed", fault=fault, evidence=evidence, behaviour=fault.brief)
    failing = (result.check.label,)
    return Verdict(
        "failed",
        counterexample=result,
        depends_on="earlier calls" if tested.passes_alone else None,
        evidence=evidence,
        changes=Changes(changes.fixed, *(((), failing) if tested.passed_before else (failing, ()))),
        fixes_report=True,
        behaviour=failure.name,
    )


def changes_between(broken: Sequence[Result], other: Sequence[Result]) -> Changes:
    """Sort checks by what a program changed. A label that fails anywhere is not called fixed.

    A run that was cut short is not summed up: the checks that it never reached might fail too.
    """
    if not all(result.outcome.was_run for result in other):
        return Changes()
    pairs = [
        (after.check.label, before.passed, after.passed)
        for before, after in zip(broken, other, strict=True)
    ]
    failing = {label for label, _, now in pairs if not now}

    def labels(was: bool, now: bool) -> tuple[str, ...]:
        return tuple(dict.fromkeys(label for label, *state in pairs if state == [was, now]))

    fixed = tuple(label for label in labels(False, True) if label not in failing)
    return Changes(fixed, labels(False, False), labels(True, False))


def _signature(results: Sequence[Result]) -> str:
    failures = [
        (at, result.outcome.brief) for at, result in enumerate(results) if not result.passed
    ]
    return hashlib.sha256(repr(failures).encode("utf-8", "replace")).hexdigest()[:16]
