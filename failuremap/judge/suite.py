"""A package's pytest tests: its own, those that came with the fix, and the hidden ones.

They are always the lesson's copies, so a learner's edits to tests or settings change nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from failuremap.core.errors import InputError
from failuremap.judge.project_files import imported_files
from failuremap.model import Family, Limits, Program, TestResult, Trace
from failuremap.model.origin import UPSTREAM
from failuremap.model.program import is_test, is_test_module
from failuremap.runner.parallel import in_parallel
from failuremap.runner.testing import ALL_TESTS, run_tests, trace_test

HIDDEN = "tests/hidden/"


@dataclass(frozen=True)
class SuiteOutcome:
    """`failure` is the first test that counts and did not pass."""

    passed: int = 0
    failure: TestResult | None = None
    passed_before: bool = False
    passes_alone: bool = False


class Suite:
    """A test counts if the reference passes it under two hash seeds.

    A library's fixed release has other changes too, so a test of the broken release counts only
    if that release passes it as well, and a test of the fixed one only if the fix alone does.
    """

    def __init__(self, family: Family, fix_alone: Callable[[], Program]) -> None:
        self._family, self._fix_alone = family, fix_alone
        self._lock = Lock()
        self._known: dict[str, dict[str, TestResult]] = {}
        self._uncounted: frozenset[str] = frozenset()

    @cached_property
    def _files(self) -> dict[str, str]:
        family, hidden = self._family, self._family.contract.hidden_tests
        files = family.starter.tests | dict(family.origin.fix_files if family.origin else {})
        files |= {f"{HIDDEN}__init__.py": ""} if hidden else {}
        return files | {HIDDEN + name: text for name, text in hidden.items()}

    @cached_property
    def tests(self) -> list[str]:
        """Files and single tests. The maintainers' come first, since a learner can run those."""
        origin, ignored = self._family.origin, self.ignored
        own = [name for name in self._family.starter.tests if name not in ignored]
        hidden = [name for name in self._files if name.startswith(HIDDEN)]
        fix = origin.fix_tests if origin else ()
        return [*filter(is_test_module, own), *fix, *filter(is_test_module, hidden)]

    @property
    def ignored(self) -> tuple[str, ...]:
        origin = self._family.origin
        return self._family.contract.ignored_tests + (origin.ignored_tests if origin else ())

    def judge(self, program: Program, limits: Limits) -> SuiteOutcome:
        """Stop at the first failure. The reference is run only to see whether that counts."""
        if not self.tests:
            return SuiteOutcome()
        while True:
            skip = self._uncounted
            results = self.run(program, limits=limits, skip=[*skip], stop_at_failure=True)
            passed = sum(bool(result.passed) for result in results)
            suspects = [one for one in results if not one.passed and one.name not in skip]
            if not suspects:
                return SuiteOutcome(passed)
            if outcome := self._confirmed(program, limits, suspects[0], passed):
                return outcome
            if suspects[0].name == ALL_TESTS:
                raise InputError(
                    "There is no verdict: the lesson's tests do not run here, even on the fixed "
                    f"code. {suspects[0].message}"
                )
            uncounted = {name for name in self.known("fixed") if not self.counts(name)}
            with self._lock:
                self._uncounted |= {suspects[0].name, *uncounted}

    def _confirmed(
        self, program: Program, limits: Limits, suspect: TestResult, passed: int
    ) -> SuiteOutcome | None:
        name, versions = suspect.name, self._family.versions
        tests = self.tests if name == ALL_TESTS else [name]
        second = self._fix_alone() if self._family.contract.has_only_tests else versions["fixed"]
        jobs = [(versions["broken"], 0), (versions["fixed"], 0), (second, 1)]

        def alone(job: tuple[Program, int] | None) -> list[TestResult]:
            if job:
                return self.run(job[0], tests, hash_seed=job[1])
            # To repeat a timeout would cost the whole limit again.
            return (
                [suspect] if suspect.stopped_by else self.run(program, tests, limits, explain=True)
            )

        def holds(results: list[TestResult]) -> bool:
            ends = {result.name: result.passed for result in results}
            return bool(ends.get(name, any(ends.values())))

        again, broken, *fixed = in_parallel(alone, [None, *jobs])
        if not all(map(holds, fixed)) or (name.startswith(UPSTREAM) and not holds(broken)):
            return None
        if holds(again) and not self.counts(name):  # It fails after other tests, on any code.
            return None
        explained = next((one for one in again if one.name == name and not one.passed), None)
        return SuiteOutcome(passed, explained or suspect, holds(broken), holds(again))

    def known(self, role: str) -> dict[str, TestResult]:
        """What one of the lesson's own versions does, run once."""
        if role not in self._known:
            self._known[role] = self.results(self._family.versions[role])
        return self._known[role]

    def results(self, program: Program) -> dict[str, TestResult]:
        found = self.run(program) if self.tests else []
        return {result.name: result for result in found}

    def counts(self, name: str) -> bool:
        roles = ("fixed", "broken") if name.startswith(UPSTREAM) else ("fixed",)
        return all((result := self.known(role).get(name)) and result.passed for role in roles)

    def trace(self, program: Program, test: str) -> Trace:
        return trace_test(self.with_tests(program), test, self._family.contract)

    def run(
        self,
        program: Program,
        tests: Sequence[str] = (),
        limits: Limits | None = None,
        *,
        skip: Sequence[str] = (),
        explain: bool = False,
        stop_at_failure: bool = False,
        hash_seed: int = 0,
    ) -> list[TestResult]:
        return run_tests(
            self.with_tests(program),
            tests or self.tests,
            self._family.contract,
            limits,
            skip=[*self.ignored, *skip],
            explain=explain,
            stop_at_failure=stop_at_failure,
            hash_seed=hash_seed,
        )

    def with_tests(self, program: Program) -> Program:
        """A stray module is left out, since it could hide one that pytest or a test imports."""
        starter = self._family.starter
        inside = tuple({name.partition("/")[0] + "/" for name in starter.code})
        kept: Mapping[str, str] = {
            name: text
            for name, text in program.files.items()
            if (name in starter.files or name.startswith(inside)) and not is_test(name)
        }
        return Program({**kept, **imported_files(program, starter), **self._files}, program.module)
