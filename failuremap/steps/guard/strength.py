"""Judging a learner's regression cases or tests by the wrong programs that they catch."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from failuremap.core.errors import InputError
from failuremap.judge.judge import Judge
from failuremap.judge.mutants import mutant_limits, reference_mutants
from failuremap.model import Family, Program, TestResult
from failuremap.runner.parallel import in_parallel
from failuremap.runner.testing import run_tests
from failuremap.steps.answers import Feedback
from failuremap.steps.evidence import check_of_case

_NAMES = {"broken": "the broken code", "attempt": "the attempt"}


@dataclass(frozen=True)
class Guard:
    """`slip` is the fixed program, and one wrong change to it that the cases let through.

    `cases` are those that were valid. `tests` has each version's results, for pytest tests.
    """

    feedback: Feedback
    caught: int = 0
    mutants: int = 0
    slip: tuple[Program, Program] | None = field(default=None, repr=False)
    cases: tuple[Any, ...] = ()
    tests: dict[str, tuple[TestResult, ...]] = field(default_factory=dict)
    pytest_source: str = ""
    on_reveal: Callable[[], object] = field(default=str, repr=False, compare=False)

    @property
    def missed(self) -> str:
        if self.slip:
            self.on_reveal()
        return self.slip[1].text if self.slip else ""


def guard_with_cases(judge: Judge, cases: Sequence[Sequence[Any]]) -> Guard:
    if not isinstance(cases, list | tuple):
        raise InputError("The cases must be a list.")
    if not cases:
        return _not_attempted("Add cases to the list above, and run the cell again.")
    checks = []
    for number, case in enumerate(cases, 1):
        if not isinstance(case, list | tuple) or len(case) < 2:
            raise InputError(
                f"Case {number} must be a tuple: the arguments, then the right result."
            )
        check = check_of_case(judge, tuple(case[:-1]), case[-1])
        if isinstance(check, Feedback):
            return Guard(replace(check, headline=f"Case {number}: {check.headline}"))
        checks.append(check)
    family = judge.family

    def slips_through(program: Program) -> bool:
        return all(result.passed for result in judge.run(program, checks, mutant_limits(family)))

    mutants = [
        m.program for m in reference_mutants(family) if m.name not in family.contract.survivors
    ]
    fates = zip(mutants, in_parallel(slips_through, mutants), strict=True)
    missed = [program for program, slipped in fates if slipped]
    feedback = _strength("case", [role for role in _NAMES if slips_through(family.versions[role])])
    example = (family.versions["fixed"], missed[0]) if missed else None
    return Guard(feedback, len(mutants) - len(missed), len(mutants), example, tuple(cases))


def guard_with_tests(
    family: Family, yours: Program, *, repaired: bool, untouched: Collection[str] = ()
) -> Guard:
    """Run the test files that the learner has added or changed against each version."""
    given = family.starter.tests
    own = [n for n, text in yours.tests.items() if text != given.get(n) and n not in untouched]
    files = [name for name in own if name.rpartition("/")[2].startswith("test_")]
    if not files:
        return _not_attempted(
            f"Write tests in {family.id}/tests/test_regression.py, save, and run this cell again."
        )
    versions = {role: program.with_files(yours.tests) for role, program in family.versions.items()}
    versions |= {"yours": yours} if repaired else {}
    runs = in_parallel(
        lambda program: run_tests(program, files, family.contract), versions.values()
    )
    tests = dict(zip(versions, map(tuple, runs), strict=True))
    if wrong := next((test for test in tests["fixed"] if test.passed is False), None):
        headline = f"{wrong.name} fails on the fixed code too."
        detail = (
            f"{wrong.message}\nA regression test must accept every right repair, so let it use "
            "only what the contract promises."
        )
        return Guard(Feedback("wrong expectation", False, headline, detail), tests=tests)
    if not any(test.passed for test in tests["fixed"]):
        return _not_attempted(
            f"pytest ran no test from {', '.join(files)}. A test's name begins with test_."
        )
    uncaught = [role for role in _NAMES if all(test.passed is not False for test in tests[role])]
    return Guard(_strength("test", uncaught), tests=tests)


def _strength(noun: str, uncaught: Collection[str]) -> Feedback:
    if uncaught:
        names = " and ".join(_NAMES[role] for role in uncaught)
        headline = f"Your {noun}s are right, but they would let {names} through."
        return Feedback("too weak", False, headline, f"Add a {noun} that it gets wrong.")
    headline = f"Your {noun}s accept the fix, and reject both the broken code and the attempt."
    return Feedback("guarded", True, headline)


def _not_attempted(detail: str) -> Guard:
    return Guard(Feedback("not attempted", None, "Not attempted.", detail))
