"""The judge of a package that has tests and no driver."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from failuremap.core.errors import InputError
from failuremap.core.values import Args, Snippet
from failuremap.judge.judge import Judge, Trial
from failuremap.judge.search import Proof
from failuremap.model import NOT_RUN, Check, Limits, Outcome, Program, Result, TestResult, Trace
from failuremap.runner.child.testing import is_among

_NAME_OF_A_TEST = re.compile(r"\S+\.py::.*|(\w+::)*test\w*(\[.*\])?")


class SuiteJudge(Judge):
    """Its written checks are any snippet and the `failing_tests`.

    An input is one text: the name of a test, or else a snippet.
    """

    variants = (1,)

    @property
    def own_limits(self) -> Limits:
        """A test has several times a case's limit already, and the broken code may hang."""
        return self.family.contract.limits

    def checks(self, variant: int) -> tuple[Check, ...]:
        report = [self.report] if self.family.snippet else []
        return (*report, *map(Check.of_test, self.family.failing_tests))

    def check_of(self, label: str, args: Args, expected: object = None) -> Check:
        if len(args) != 1 or not isinstance(args[0], str):
            raise InputError("Give one text: a few lines of Python, or the name of a test.")
        if not _NAME_OF_A_TEST.fullmatch(name := args[0].strip()):
            return Check(label, (Snippet(args[0]),), expected)
        tests = filter(self.suite.counts, self.suite.known("fixed"))
        found = [test for test in tests if f"::{test}".endswith(f"::{name}")]
        if len(found) != 1:
            raise InputError(
                f"{len(found)} of the tests that count are named {name}. Name one as pytest does, "
                "as FILE::TEST."
            )
        return Check.of_test(found[0])

    def objection(self, args: Args) -> str | None:
        check = self.check_of("", args)
        return super().objection(check.args) if check.args else None

    def call(self, program: Program | str, args: Args) -> Outcome:
        check = self.check_of("", args)
        if check.args:
            return super().call(program, check.args)
        return self.run(Program.of(program), [check])[0].outcome

    def run(
        self, program: Program, checks: Sequence[Check], limits: Limits | None = None
    ) -> tuple[Result, ...]:
        tests = [check.test for check in checks if check.test]
        ended = self.suite.run(program, tests, limits, explain=True) if tests else []
        return tuple(
            result_of(check.test, ended)
            if check.test
            else self.result(check, self.call(program, check.args or ()))
            for check in checks
        )

    def run_checks(self, program: Program, variant: int) -> tuple[Result, ...]:
        role = next((name for name, one in self.family.versions.items() if one is program), None)
        return self.known_results(role) if role else self.run(program, self.checks(variant))

    def try_written(self, program: Program, limits: Limits) -> Trial:
        return Trial(self.run(program, self.checks(1), limits))

    def trace_case(self, program: Program, check: Check) -> Trace:
        return self.trace(program, self.check_of("", check.args or ()))

    def notes_on_pass(self, results: Sequence[Result]) -> tuple[str, ...]:
        return ()

    def _kind_of_inputs(self) -> Literal["tests"]:
        return "tests"

    def _proof(
        self, program: Program, limits: Limits, results: Sequence[Result], *, shrinks: bool
    ) -> Proof | None:
        """A test may have come to fail for reasons of its own, such as the date."""
        proof = super()._proof(program, limits, results, shrinks=shrinks)
        if proof and proof.result.check.test:
            (known,) = self.run(self.family.versions["fixed"], [proof.result.check])
            if not known.passed:
                raise InputError(
                    f"There is no verdict: on this machine, in {known.check.test}, even the fixed "
                    f"code {known.outcome.told}"
                )
        return proof

    def _resemblance(
        self, written: Sequence[Result], searched: Sequence[Result]
    ) -> Literal["broken", "attempt"] | None:
        """To fail the same tests says little, unless they fail with the same message."""
        role = super()._resemblance(written, searched)
        return role if role and _messages(written) == _messages(self.known_results(role)) else None


def _messages(results: Sequence[Result]) -> list[str]:
    """Without memory addresses, of which pytest may show only an end."""
    return [re.sub(r"0x\w*|\.\.\.\w*>", "", result.outcome.told) for result in results]


def result_of(test: str, ended: Sequence[TestResult]) -> Result:
    """A test that never began shares the end of its file, or of the whole run."""
    causes = [one for one in ended if is_among(test, [one.name])]
    causes += [one for one in ended if "::" not in one.name and not one.passed]
    if causes:
        return replace(causes[0], name=test).result
    if any(one.stopped_by for one in ended):
        return Result(Check.of_test(test), NOT_RUN, False)
    return TestResult(test, False, "pytest no longer finds it").result
