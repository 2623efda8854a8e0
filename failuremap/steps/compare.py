"""Side by side: run every version on the same checks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from failuremap.core.errors import InputError
from failuremap.model import NOT_RUN, ROLES, Program, Result, TestResult, Trace
from failuremap.runner.parallel import in_parallel
from failuremap.steps.divergence import first_difference
from failuremap.steps.step import Step

_MOST_TESTS_SHOWN = 20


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


class CompareStep(Step[None]):
    name = "compare"
    heading = "Side by side"
    actions = ("compare", "compare_on", "compare_tests", "diverge")
    events = ("reveal",)
    guidance = {
        "first": (
            "Here are all the versions, run on the same checks. `≠` marks lines that differ, and "
            "the wrong part of a result is underlined. A *variant* is another set of checks. Try "
            "one, and try an input of your own."
        ),
        "easy": (
            "`≠` marks lines that differ; the wrong part of a result is underlined, and `‸` is a "
            "gap."
        ),
        "library": (
            "Each release runs whole, as it was published. Of its code you see only the changes "
            "that concern this bug, set into the release that you began with."
        ),
    }

    def compare(self, variant: int | None = None) -> Comparison:
        """Run every version on the checks of one variant."""
        variants = self.judge.variants
        number = variants[0] if variant is None else variant
        if number not in variants:
            raise InputError(f"The variants are {', '.join(map(str, variants))}.")
        versions = self.lesson.versions
        runs = in_parallel(lambda one: self.judge.run_checks(one, number), versions.values())
        results = dict(zip(versions, runs, strict=True))
        return Comparison(versions, results, on_reveal=self.lesson.reveal)

    def compare_tests(self) -> Comparison:
        """Run every version on the package's tests, and give those that some version fails."""
        suite, versions = self.judge.suite, self.lesson.versions
        if not suite.tests:
            raise InputError("This lesson has no pytest tests.")
        found = in_parallel(
            lambda name: suite.known(name) if name in ROLES else suite.results(versions[name]),
            versions,
        )
        runs = dict(zip(versions, found, strict=True))
        counted = list(filter(suite.counts, runs["fixed"]))
        rows = [[_ending(run, test) for run in runs.values()] for test in counted]
        failed = [row for row in rows if not all(result.passed for result in row)]
        shown = sorted(failed, key=lambda row: row[-1].passed)[:_MOST_TESTS_SHOWN]
        results = {name: tuple(row[at] for row in shown) for at, name in enumerate(versions)}
        note = (
            f"Every version passes {len(rows) - len(failed)} of the {len(rows)} tests. "
            f"Here are {len(shown)} of the other {len(failed)}."
        )
        return Comparison(versions, results, True, note, self.lesson.reveal)

    def compare_on(self, *args: Any) -> Comparison:
        """Run every version on one input. The fixed version's answer counts as the right one."""
        versions = self.lesson.versions
        outcomes = {n: self.judge.call(p, args) for n, p in versions.items()}
        check = self.judge.check_of("your input", args, outcomes["fixed"].value)
        results: dict[str, tuple[Result, ...]] = {
            name: (self.judge.result(check, outcome),) for name, outcome in outcomes.items()
        }
        if objection := self.judge.objection(args):
            note = (
                f"This input is outside the contract, so no result is right or wrong. {objection}"
            )
            return Comparison(versions, results, False, note, self.lesson.reveal)
        return Comparison(
            versions, results, outcomes["fixed"].fault is None, "", self.lesson.reveal
        )

    def diverge(self, *args: Any) -> Divergence:
        """Trace broken and fixed, and find the step at which they first differ."""
        check = self.judge.check_of("", args) if args else self.lesson.example.check
        self.lesson.reveal()
        fixed = self.judge.trace(self.family.versions["fixed"], check)
        broken = self.judge.trace(self.family.starter, check)
        return Divergence(broken, fixed, first_difference(broken, fixed))


def _ending(run: dict[str, TestResult], test: str) -> Result:
    if test in run:
        return run[test].result
    return replace(TestResult(test, False).result, outcome=NOT_RUN)
