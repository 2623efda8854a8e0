"""Measure a lesson's judge: which mutants of the reference does it reject?"""

from dataclasses import dataclass

from failuremap.judge.judge import Judge
from failuremap.judge.mutants import Mutant, mutant_limits, mutants_of
from failuremap.runner.parallel import in_parallel

_FIRST_SHARE = 16


@dataclass(frozen=True)
class Measure:
    names: tuple[str, ...]
    killed_by_fixtures: int
    survivors: tuple[str, ...]

    @property
    def total(self) -> int:
        return len(self.names)

    @property
    def killed(self) -> int:
        return self.total - len(self.survivors)


def measure(judge: Judge) -> Measure:
    contract = judge.family.contract

    def fate(mutant: Mutant) -> str:
        # One that is listed as right must not be killed by a busy machine.
        is_listed = mutant.name in contract.survivors
        limits = contract.limits if is_listed else mutant_limits(judge.family)
        if not all(result.passed for result in judge.try_written(mutant.program, limits).results):
            return "fixtures"
        # The generated inputs begin with some of every size, and these stop most mutants.
        first = judge.generated[: len(judge.generated) // _FIRST_SHARE]
        if first and not all(result.passed for result in judge.run(mutant.program, first, limits)):
            return "search"
        if not all(result.passed for result in judge.try_generated(mutant.program, limits)):
            return "search"
        return "tests" if judge.suite.judge(mutant.program, limits).failure else "survived"

    mutants = mutants_of(judge.family, [result.check for result in judge.known_results("fixed")])
    fates = list(in_parallel(fate, mutants))
    survivors = (
        mutant.name for mutant, end in zip(mutants, fates, strict=True) if end == "survived"
    )
    return Measure(
        tuple(mutant.name for mutant in mutants), fates.count("fixtures"), tuple(survivors)
    )
