"""pass@k: the chance that one of k answers to a record passes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from statistics import fmean

from failuremap.records.scoring import Scored

_USUAL_K = (1, 5, 10, 100)


@dataclass(frozen=True)
class Row:
    """`category` is None for all categories together."""

    category: str | None
    groups: int
    k: int
    by_fixtures: float
    by_full_check: float


class Tally:
    def __init__(self) -> None:
        self.statuses = Counter[str]()
        self.by_fixtures_alone = 0
        # For each category, group and record: its answers, and those that passed each check.
        self._counts = defaultdict[tuple[str, str, str], Counter[str]](Counter)

    def add(self, scored: Scored) -> None:
        verdict = scored.verdict
        self.statuses[verdict["status"]] += 1
        self.by_fixtures_alone += scored.by_fixtures_alone
        self._counts[scored.category, scored.group, scored.id].update(
            answers=1, fixtures=int(verdict["fixtures"]), full=int(verdict["passed"])
        )

    def rows(self) -> Iterator[Row]:
        """Each evaluation group counts once, with the mean of its records."""
        for wanted in (None, *sorted({category for category, _, _ in self._counts})):
            groups = defaultdict[str, list[Counter[str]]](list)
            for (category, group, _), counts in self._counts.items():
                if wanted in (None, category):
                    groups[group].append(counts)
            fewest = min((one["answers"] for group in groups.values() for one in group), default=0)
            for k in sorted(k for k in {*_USUAL_K, fewest} if 0 < k <= fewest):
                by_fixtures, by_full_check = (
                    fmean(
                        fmean(pass_at_k(one["answers"], one[check], k) for one in group)
                        for group in groups.values()
                    )
                    for check in ("fixtures", "full")
                )
                yield Row(wanted, len(groups), k, by_fixtures, by_full_check)


def pass_at_k(answers: int, passed: int, k: int) -> float:
    """The unbiased estimate, from k answers or more."""
    return 1 - comb(answers - passed, k) / comb(answers, k)
