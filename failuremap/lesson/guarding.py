"""Judging a learner's regression cases by the wrong programs that they catch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from failuremap.errors import InputError
from failuremap.judging.authored import AuthoredBench
from failuremap.judging.mutants import edits_of
from failuremap.lesson.answers import Feedback, Guard
from failuremap.lesson.exposing import check_of_case
from failuremap.running.limits import Limits
from failuremap.running.parallel import in_parallel

# The learner is waiting, and some mutants never end.
_HASTY = Limits(seconds=0.5, memory=256 * 2**20)

_TESTS = """

import pytest

CASES = [
{rows}]


@pytest.mark.parametrize("case", CASES)
def test_solve(case):
    *arguments, expected = case
    result = solve(*arguments)
    assert result == expected
    assert type(result) is type(expected)
"""


def guard(bench: AuthoredBench, cases: Sequence[Sequence[Any]], repair: str | None) -> Guard:
    if not isinstance(cases, list | tuple):
        raise InputError("The cases must be a list.")
    if not cases:
        detail = "Add cases to the list above, and run the cell again."
        return Guard(Feedback("not attempted", None, "Not attempted.", detail))
    checks = []
    for number, case in enumerate(cases, 1):
        if not isinstance(case, list | tuple) or len(case) < 2:
            raise InputError(
                f"Case {number} must be a tuple: the arguments, then the right result."
            )
        check = check_of_case(bench, tuple(case[:-1]), case[-1])
        if isinstance(check, Feedback):
            return Guard(replace(check, headline=f"Case {number}: {check.headline}"))
        checks.append(check)

    def slips_through(source: str) -> bool:
        return all(result.passed for result in bench.run(source, checks, _HASTY))

    family = bench.family
    mutants = [
        mutant.source
        for mutant in edits_of(family.programs["fixed"])
        if mutant.name not in family.contract.survivors
    ]
    fates = zip(mutants, in_parallel(slips_through, mutants), strict=True)
    missed = [source for source, slipped in fates if slipped]
    names = {"broken": "the broken code", "attempt": "the attempt"}
    uncaught = [name for role, name in names.items() if slips_through(family.programs[role])]
    if uncaught:
        headline = f"Your cases are right, but they would let {' and '.join(uncaught)} through."
        feedback = Feedback("too weak", False, headline, "Add a case that it gets wrong.")
    else:
        headline = "Your cases accept the fix, and reject both the broken code and the attempt."
        feedback = Feedback("guarded", True, headline)
    rows = "".join(f"    {tuple(case)!r},\n" for case in cases)
    tests = (repair or family.programs["broken"]).rstrip() + "\n" + _TESTS.format(rows=rows)
    return Guard(feedback, len(mutants) - len(missed), len(mutants), "".join(missed[:1]), tests)
