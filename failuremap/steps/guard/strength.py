"""Judging a learner's regression cases or tests by the wrong programs that they catch."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText
from failuremap.judge.judge import Judge
from failuremap.judge.mutants import mutant_limits, reference_mutants
from failuremap.model import Program, Result, TestResult
from failuremap.model.program import is_test, is_test_module
from failuremap.runner.parallel import in_parallel
from failuremap.runner.testing import run_tests
from failuremap.steps.answers import Feedback
from failuremap.steps.evidence import check_of_case

_NAMES = {"broken": "the broken code", "attempt": "the attempt"}


@dataclass(frozen=True)
class Guard:
    """`missed_change` is the fixed program, and one wrong change to it that the cases let through.

    `cases` are those that were valid. `tests` has each version's results, for pytest tests.
    `own_failure` is the first case or test that the learner's repair fails.
    """

    feedback: Feedback
    caught: int = 0
    mutants: int = 0
    missed_change: tuple[Program, Program] | None = field(default=None, repr=False)
    cases: tuple[Any, ...] = ()
    tests: dict[str, tuple[TestResult, ...]] = field(default_factory=dict)
    own_failure: Result | None = None
    pytest_source: str = ""
    on_reveal: Callable[[], object] = field(default=str, repr=False, compare=False)

    @property
    def missed(self) -> str:
        if self.missed_change:
            self.on_reveal()
        return self.missed_change[1].text if self.missed_change else ""


def guard_with_cases(judge: Judge, cases: Sequence[Sequence[Any]], repair: Program | None) -> Guard:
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

    def gets_through(program: Program) -> bool:
        return all(result.passed for result in judge.run(program, checks, mutant_limits(family)))

    mutants = [
        m.program for m in reference_mutants(family) if m.name not in family.contract.survivors
    ]
    fates = zip(mutants, in_parallel(gets_through, mutants), strict=True)
    missed = [program for program, got_through in fates if got_through]
    feedback = _strength("case", [role for role in _NAMES if gets_through(family.versions[role])])
    example = (family.versions["fixed"], missed[0]) if missed else None
    guard = Guard(feedback, len(mutants) - len(missed), len(mutants), example, tuple(cases))
    failed = (one for one in (judge.run(repair, checks) if repair else ()) if not one.passed)
    return replace(guard, own_failure=next(failed, None))


def guard_with_tests(
    judge: Judge, yours: Program, *, repaired: bool, untouched: Collection[str] = ()
) -> Guard:
    """Run the test files that the learner has added or changed against each version."""
    family, given = judge.family, judge.family.starter.tests
    own = [n for n, text in yours.tests.items() if text != given.get(n) and n not in untouched]
    files = [name for name in own if is_test_module(name)]
    if unread := next(filter(is_test, yours.unread), None):
        raise UnreadableText(yours.unread[unread])
    if not files:
        return _not_attempted(
            f"Write tests in {family.id}/tests/test_regression.py, save, and run this cell again."
        )
    programs = {**family.versions, **({"yours": yours} if repaired else {})}
    settings = {name: text for name, text in given.items() if name.endswith(".ini")}
    versions = {
        name: one.with_files(given | yours.tests | settings) for name, one in programs.items()
    }
    runs = in_parallel(
        lambda program: run_tests(program, files, family.contract, skip=judge.suite.ignored),
        versions.values(),
    )
    tests = dict(zip(versions, map(tuple, runs), strict=True))
    if wrong := next((test for test in tests["fixed"] if test.passed is False), None):
        if "::" not in wrong.name:
            feedback = Feedback(
                "wrong expectation", False, f"pytest could not load {wrong.name}.", wrong.message
            )
            return Guard(feedback, tests=tests)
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
    wrong_ones = [role for role in _NAMES if role in tests]
    uncaught = [role for role in wrong_ones if all(t.passed is not False for t in tests[role])]
    failed = (test.result for test in tests.get("yours", ()) if test.passed is False)
    return Guard(
        _strength("test", uncaught, "attempt" in tests), tests=tests, own_failure=next(failed, None)
    )


def _strength(noun: str, uncaught: Collection[str], has_attempt: bool = True) -> Feedback:
    if uncaught:
        names = " and ".join(_NAMES[role] for role in uncaught)
        headline = f"Your {noun}s are right, but they would let {names} through."
        return Feedback("too weak", False, headline, f"Add a {noun} that it gets wrong.")
    wrong = "both the broken code and the attempt" if has_attempt else _NAMES["broken"]
    headline = f"Your {noun}s accept the fix, and reject {wrong}."
    return Feedback("guarded", True, headline)


def _not_attempted(detail: str) -> Guard:
    return Guard(Feedback("not attempted", None, "Not attempted.", detail))
