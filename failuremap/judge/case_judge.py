"""The judge of an authored lesson, whose checks are cases."""

from collections.abc import Sequence

from failuremap.judge.cases import load_cases
from failuremap.judge.judge import Judge, Trial
from failuremap.judge.search import Search
from failuremap.model import Check, Family, Limits, Program, Result, Trace
from failuremap.runner.cases import pack_args, run_cases, trace


class CaseJudge(Judge):
    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self.cases = load_cases(family)
        every = (check for variant in self.cases.variants for check in variant)
        self.fixtures = tuple({repr(check): check for check in every}.values())
        self._search = Search(family, self.cases, self.fixtures)

    @property
    def search(self) -> Search:
        return self._search

    @property
    def variants(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.cases.variants) + 1))

    def checks(self, variant: int) -> tuple[Check, ...]:
        return self.cases.variants[variant - 1]

    def trace_case(self, program: Program, check: Check) -> Trace:
        return trace(program, check.args or (), self.family.contract)

    def run_checks(self, program: Program, variant: int) -> tuple[Result, ...]:
        return self.run(program, self.checks(variant))

    def try_written(self, program: Program, limits: Limits) -> Trial:
        packed = [pack_args(check.args or ()) for check in self.fixtures]
        run = run_cases(program, packed, self.family.contract, limits)
        results = tuple(map(self.result, self.fixtures, run.outcomes))
        return Trial(results, run.load_fault, run.printed_on_load)

    def notes_on_pass(self, results: Sequence[Result]) -> tuple[str, ...]:
        if self.family.contract.driver or not any(r.outcome.changed_input for r in results):
            return ()
        return (
            "The code changes its input. This contract allows that, but callers rarely expect it.",
        )
