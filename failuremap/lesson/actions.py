"""The one object that a notebook's cells call."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from failuremap.catalog.spec import fingerprint
from failuremap.diffs import lines_of
from failuremap.errors import InputError
from failuremap.judging.authored import AuthoredBench
from failuremap.lesson import exposing, guarding
from failuremap.lesson.answers import Comparison, Divergence, Feedback, Guard
from failuremap.lesson.cells import Repair, is_unchanged
from failuremap.lesson.divergence import first_difference
from failuremap.library import bench_for
from failuremap.model import Check, Family, Result, Trace, Verdict
from failuremap.progress.journal import Journal
from failuremap.values import shorten, write_call


class Lesson:
    def __init__(self, family: Family, folder: Path, repair: Repair | None = None) -> None:
        self.family = family
        self.folder = folder
        self.bench = bench_for(family)
        self.hints_shown = 0
        self.verdict: Verdict | None = None
        self.unsaved = ""
        self._repair = repair or Repair()
        self._journal = Journal(folder)
        self._pytest_source = ""

    def __repr__(self) -> str:
        return f"<lesson {self.family.id}>"

    @cached_property
    def example(self) -> Result:
        """The reported failure of the broken code."""
        results = self.bench.run_checks(self.family.programs["broken"], self.bench.variants[0])
        if not results:
            raise InputError(f"{self.family.id}: its scripts report no checks.")
        return min(results, key=lambda r: (r.check.label != self.family.example, r.passed))

    @property
    def question(self) -> Check:
        """The input whose result is to be predicted."""
        checks = self.bench.checks(self.bench.variants[0])
        return min(checks, key=lambda check: check.label != self.family.predict)

    @property
    def yours(self) -> str | None:
        """The learner's repair, once it differs from the broken code."""
        source = self._repair.source
        untouched = source is None or is_unchanged(source, self.family.programs["broken"])
        return None if untouched else source

    def predict(self, value: Any = None, *, raises: str | None = None) -> Feedback:
        """Say what the broken code returns for `question`, or the name of the error it raises."""
        (result,) = self._authored.run(self.family.programs["broken"], [self.question])
        outcome = result.outcome
        if raises is None:
            right = outcome.gives(value)
        else:
            right = outcome.fault is not None and raises in (outcome.fault.error, "Exception")
        detail = f"It {outcome.told.rstrip('.')}, " + (
            "as the contract asks. So the fault needs something that this input lacks."
            if result.passed
            else f"and the contract asks for {result.check.expected!r}. The fault shows here too."
        )
        headline = "Well predicted." if right else "The code does something else."
        feedback = Feedback("right" if right else "wrong", right, headline, detail)
        return self._noted("predict", feedback, answer=raises or repr(value))

    def break_it(self, *args: Any, expected: Any) -> Feedback:
        """Offer an input on which the broken code fails, with its right result."""
        feedback = exposing.break_it(self._authored, args, expected)
        return self._noted("break", feedback, answer=write_call(args))

    def trace(self, *args: Any, version: str = "broken") -> Trace:
        """Run one version line by line, on `args` or else on the reported input."""
        source = self._source(version)
        if version == "fixed":
            self.reveal()
        return self.bench.trace(source, Check("", args, None) if args else self.example.check)

    def pick_line(self, number: int) -> Feedback:
        """Name the faulty line of the broken code."""
        lines, faulty = len(lines_of(self.family.programs["broken"])), self.family.faulty_lines
        if not 1 <= number <= lines:
            raise InputError(f"The broken code has lines 1 to {lines}.")
        if number in faulty:
            feedback = Feedback("right", True, f"Yes: line {number} is a place to repair it.")
        else:
            detail = exposing.steer(self.trace(), number, faulty)
            feedback = Feedback("wrong", False, f"The fault is not on line {number}.", detail)
        return self._noted("trace", feedback, answer=str(number))

    def review(self, *args: Any, approve: bool) -> Feedback:
        """Approve or reject the attempt, with an input as evidence."""
        feedback = exposing.review(self._authored, approve, args)
        return self._noted("review", feedback, answer=write_call(args), approve=approve)

    def check(self, source: str | None = None) -> Verdict:
        """Judge the repair cell as it was last run, or the program given as text."""
        if source is not None:
            if not isinstance(source, str):
                raise InputError("Call check() with nothing, or with a program's source as text.")
            self._repair.tagged.clear()
            self._repair.untagged = source
        self.verdict, yours = None, self.yours
        if yours is None:
            reason = "Edit the repair cell, run it, and then check again."
            verdict = Verdict("not attempted", reason, notes=self._repair.notes)
        else:
            verdict = self.bench.judge(yours)
            notes = self._record(
                "verdict",
                passed=verdict.passed,
                reason=verdict.reason,
                source=yours,
                fingerprint=fingerprint(self.family),
            )
            verdict = replace(verdict, notes=verdict.notes + self._repair.notes + notes)
        self.verdict = verdict
        return verdict

    def hint(self) -> str:
        """The next hint. After the last, the last again."""
        if self.hints_shown < len(self.family.hints):
            self.hints_shown += 1
            self._record("hint", number=self.hints_shown)
        return self.family.hints[self.hints_shown - 1]

    def guard(self, cases: Sequence[Sequence[Any]]) -> Guard:
        """Try regression cases, each a tuple of the arguments and then the right result."""
        guard = guarding.guard(self._authored, cases, self.yours)
        self._pytest_source = guard.pytest_source
        if not cases:
            return guard
        return replace(guard, feedback=self._noted("guard", guard.feedback, answer=repr(cases)))

    def save_tests(self) -> Path:
        """Write the repair and the cases last given to `guard` as a new pytest file."""
        if not self._pytest_source:
            raise InputError("There are no valid cases yet.")
        stem = "test_" + self.family.id.replace("-", "_")
        names = (f"{stem}.py" if number == 1 else f"{stem}_{number}.py" for number in count(1))
        path = next(self.folder / name for name in names if not (self.folder / name).exists())
        with path.open("x", encoding="utf-8") as file:
            file.write(self._pytest_source)
        return path

    def compare(self, variant: int | None = None) -> Comparison:
        """Run every version on the checks of one variant."""
        variants = self.bench.variants
        number = variants[0] if variant is None else variant
        if number not in variants:
            raise InputError(f"The variants are {', '.join(map(str, variants))}.")
        sources = self._sources()
        results = {name: self.bench.run_checks(code, number) for name, code in sources.items()}
        return Comparison(sources, results)

    def compare_on(self, *args: Any) -> Comparison:
        """Run every version on one input. The fixed version's answer counts as the right one."""
        if not self.bench.takes_input:
            raise InputError("This record's solve cannot be called apart from its script.")
        sources = self._sources()
        outcomes = {name: self.bench.call(code, args) for name, code in sources.items()}
        check = Check("your input", args, outcomes["fixed"].value)
        results: dict[str, tuple[Result, ...]] = {
            name: (Result(check, outcome, outcome.gives(check.expected)),)
            for name, outcome in outcomes.items()
        }
        if objection := self.bench.objection(args):
            note = (
                f"This input is outside the contract, so no result is right or wrong. {objection}"
            )
            return Comparison(sources, results, False, note)
        return Comparison(sources, results, outcomes["fixed"].fault is None)

    def diverge(self, *args: Any) -> Divergence:
        """Trace broken and fixed, and find the step at which they part."""
        return self.diverge_on(Check("", args, None) if args else self.example.check)

    def diverge_on(self, check: Check) -> Divergence:
        fixed = self.bench.trace(self.reveal(), check)
        broken = self.bench.trace(self.family.programs["broken"], check)
        return Divergence(broken, fixed, first_difference(broken, fixed))

    def reveal(self) -> str:
        """The fixed code."""
        self._record("reveal")
        return self.family.programs["fixed"]

    def debrief(self) -> str:
        """The cause and the repair, in words."""
        self._record("debrief")
        return f"{self.family.cause} {self.family.repair}"

    @property
    def _authored(self) -> AuthoredBench:
        if not isinstance(self.bench, AuthoredBench):
            raise InputError("An imported record has no rule for valid inputs, so not this step.")
        return self.bench

    def _sources(self) -> dict[str, str]:
        yours = self.yours
        return {**self.family.programs, **({} if yours is None else {"yours": yours})}

    def _source(self, version: str) -> str:
        sources = self._sources()
        if version == "yours" and version not in sources:
            raise InputError("There is no repair yet. Edit the repair cell and run it.")
        if version not in sources:
            raise InputError("The versions are broken, attempt, fixed and yours.")
        return sources[version]

    def _record(self, event: str, **details: Any) -> tuple[str, ...]:
        self.unsaved = self._journal.record(self.family.id, event, **details)
        return (self.unsaved,) if self.unsaved else ()

    def _noted(self, event: str, feedback: Feedback, answer: str, **details: Any) -> Feedback:
        notes = self._record(event, passed=feedback.right, answer=shorten(answer, 5_000), **details)
        return replace(feedback, notes=notes)
