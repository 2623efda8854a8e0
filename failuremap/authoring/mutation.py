"""Measure a lesson's judge: which mutants of the reference does it reject?"""

from dataclasses import dataclass

from failuremap.judging.authored import AuthoredBench
from failuremap.judging.mutants import Mutant, mutants_of
from failuremap.running.limits import Limits
from failuremap.running.parallel import in_parallel

# Many mutants loop for ever, and a call of a reference takes microseconds.
_HASTY = Limits(seconds=1.0, memory=256 * 2**20)


@dataclass(frozen=True)
class Measure:
    total: int
    killed_by_fixtures: int
    survivors: tuple[str, ...]

    @property
    def killed(self) -> int:
        return self.total - len(self.survivors)


def measure(bench: AuthoredBench) -> Measure:
    def fate(mutant: Mutant) -> str:
        if not all(result.passed for result in bench.run(mutant.source, bench.fixtures, _HASTY)):
            return "fixtures"
        survived = all(result.passed for result in bench.search(mutant.source, _HASTY))
        return "survived" if survived else "search"

    mutants = mutants_of(bench.family, bench.fixtures)
    fates = list(in_parallel(fate, mutants))
    survivors = (
        mutant.name for mutant, end in zip(mutants, fates, strict=True) if end == "survived"
    )
    return Measure(len(mutants), fates.count("fixtures"), tuple(survivors))
