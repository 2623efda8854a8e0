"""Which of a project's tests a fix mends, and which must keep passing."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from failuremap.authoring.real_fix.changes import Change, Code, definitions_around
from failuremap.authoring.real_fix.needs import Needs
from failuremap.authoring.real_fix.sources import Sources, reached
from failuremap.core.errors import InputError
from failuremap.judge.suite import HIDDEN
from failuremap.model import Limits, TestResult
from failuremap.model.imports import imported_by
from failuremap.model.program import is_test_module
from failuremap.runner.cases import NO_CONTRACT
from failuremap.runner.child.testing import is_among
from failuremap.runner.testing import Observation, observe_tests

# Every verdict runs the suite, so it is cut down to this many seconds.
SUITE_SECONDS, _SLOW_TEST = 4.0, 1.0
_LONGEST_SEARCH, _MOST_FILES = 120.0, 8
# A new hash seed costs a new interpreter, so the last rounds go back to the usual one.
_SEEDS, _FEWEST_ROUNDS = (1, 2, 0, 0), 2
_USUAL = Limits()


class Survey:
    """`after` and `before` say how each test ended with the fix and without it."""

    def __init__(self, sources: Sources, tell: Callable[[str], None]) -> None:
        self.sources, self.needs, self._tell = sources, Needs(sources), tell
        self.after: dict[str, TestResult] = {}
        self.before: dict[str, TestResult] = {}
        self.seconds: dict[str, float] = {}
        self.files_used: dict[str, set[str]] = {}
        self.flaky: set[str] = set()

    def run(
        self, code: Code, tests: Collection[str], limits: Limits = _USUAL, **options: object
    ) -> Observation:
        """Writing a suite's data may take longer than a test, so only what is used is written."""
        program, assets = self.sources.program(code), self.sources.assets
        if (files := {test.partition("::")[0] for test in tests}) <= self.files_used.keys():
            used = self.needs.generated.union(code, *(self.files_used[file] for file in files))
            texts = {n: t for n, t in program.files.items() if n in used or n.endswith(".py")}
            program, assets = (
                replace(program, files=texts),
                {n: assets[n] for n in used & {*assets}},
            )
        contract = replace(NO_CONTRACT, needs=tuple(sorted(self.needs.packages)), assets=assets)
        return observe_tests(program, list(tests), contract, limits, **options)

    def passing(self, code: Code, tests: Collection[str], **options: object) -> set[str]:
        """The limit is tight, since a part of a fix may hang as often as it is tried."""
        limits = Limits(seconds=0.5 + sum(self.seconds[test] for test in tests))
        results = self.run(code, tests, limits, **options).results if tests else []
        return {result.name for result in results if result.passed}

    def search(self, wanted: str) -> None:
        """Run the tests that came with the fix, and others until one is mended."""
        sources = self.sources
        are_known = sources.changed_tests and all(map(is_test_module, sources.changed_tests))
        for file in self._by_relevance(sources.changed, wanted):
            is_needless = (are_known and not wanted) or self.mended(wanted)
            is_late = sum(self.seconds.values()) > _LONGEST_SEARCH
            if is_late or (is_needless and file not in sources.changed_tests):
                break
            self._try(file, _LONGEST_SEARCH, is_vital=True)
        are_skipped = any(result.passed is None for result in self.after.values())
        if are_skipped and not self.mended(wanted) and self.needs.supply_optional():
            self.files_used.clear()
            self.search(wanted)

    def widen(self, changes: Sequence[Change]) -> None:
        """Run the files that bear most on the changes, while there is time."""
        code, texts = self.sources.code["broken"], self.sources.shared
        around = (definitions_around(code.get(one.file, ""), one.start + 1) for one in changes)
        names = {name for found in around for name in found if not name.startswith("_")}
        files = self._by_relevance({change.file for change in changes}, "")
        files.sort(key=lambda file: -sum(name in texts[file] for name in names))
        for file in files[:_MOST_FILES]:
            left = SUITE_SECONDS - sum(self.seconds[test] for test in self.kept())
            if left > _SLOW_TEST and file not in self.files_used:
                self._try(file, left, is_vital=False)

    def _try(self, file: str, seconds: float, *, is_vital: bool) -> None:
        code = self.sources.code
        self._tell(f"Running {file}")
        after = self._whole_file(code["fixed"], file, seconds)
        while is_vital and self.needs.supply("\n".join(r.message for r in after.results)):
            after = self._whole_file(code["fixed"], file, seconds)
        for result in after.results:
            if "::" not in result.name and not result.passed:
                self._tell(f"It does not load. {result.message}")
        if not (after.is_whole or is_vital):
            self._tell("It is left out, as too slow.")
            return
        self.after |= {result.name: result for result in after.results}
        self.seconds |= after.seconds
        passed = [result.name for result in after.results if result.passed]
        before = self._whole_file(code["broken"], file, seconds, passed)
        unloaded = [result for result in before.results if "::" not in result.name]
        self.before |= {test: result for result in unloaded for test in passed}
        self.before |= {result.name: result for result in before.results}
        self.files_used[file] = after.files | before.files

    def _whole_file(
        self, code: Code, file: str, seconds: float, only: Sequence[str] | None = None
    ) -> Observation:
        """A test that hangs or crashes ends its run, so the others get another."""
        found = Observation([], {}, set(), is_whole=only == [])
        while not found.is_whole and seconds > 0:
            done = [result.name for result in found.results]
            more = self.run(code, only or [file], skip=done, explain=True, budget=seconds)
            seconds -= sum(more.seconds.values()) + _USUAL.search_seconds
            found = Observation(
                found.results + more.results,
                found.seconds | more.seconds,
                found.files | more.files,
                more.is_whole,
            )
        return found

    def _by_relevance(self, names: Collection[str], wanted: str) -> list[str]:
        """A file is left out if it needs code that has nothing to do with the fix."""
        sources = self.sources
        files, changed = sources.code["fixed"] | sources.shared, set(names)
        stems = {PurePosixPath(name).stem.strip("_") for name in changed}
        near = reached([*changed, *sources.changed_tests], files)

        def is_relevant(file: str) -> bool:
            code = reached([file], files) - {file}
            return file in near or code <= near or not code.isdisjoint(changed)

        def remoteness(file: str) -> tuple[bool, ...]:
            named = wanted.partition("[")[0].rpartition("::")[2]
            return (
                named not in file + files[file],
                file not in sources.changed_tests,
                not any(stem in PurePosixPath(file).stem for stem in stems),
                changed.isdisjoint(imported_by(file, files[file])),
            )

        return sorted(filter(is_relevant, sorted(filter(is_test_module, files))), key=remoteness)

    def mended(self, wanted: str = "") -> list[str]:
        """Those that fail with an error of their own come first, and those that hang last."""
        failed = {test: one for test, one in self.before.items() if one.passed is False}
        tests = [t for t in failed if t in self.after and self.after[t].passed and wanted in t]
        return sorted(
            (test for test in tests if test not in self.flaky),
            key=lambda test: (bool(failed[test].stopped_by), failed[test].name != test),
        )

    def kept(self) -> list[str]:
        """Tests that pass either way, as many as there is time for."""
        kept, room = [], SUITE_SECONDS
        for test, result in self.after.items():
            passes = result.passed and test in self.before and self.before[test].passed
            is_quick = self.seconds.get(test, 0) <= min(room, _SLOW_TEST)
            if passes and (is_quick or test.startswith(HIDDEN)):
                kept.append(test)
                room -= self.seconds[test]
        return kept

    def find_flaky(self, code: Code, tests: Sequence[str], *, must_pass: bool) -> None:
        """As often as there is time for."""
        seconds = sum(self.seconds[test] for test in tests) + 0.1
        for seed in _SEEDS[: max(int(SUITE_SECONDS / 2 / seconds), _FEWEST_ROUNDS)]:
            passing = self.passing(code, tests, hash_seed=seed)
            self.flaky |= {test for test in tests if (test in passing) != must_pass}

    def why_no_test(self, wanted: str) -> InputError:
        sources = self.sources
        theirs = [one for one in self.after.values() if is_among(one.name, sources.changed_tests)]
        failing = [one for one in theirs or self.after.values() if one.passed is False]
        if wanted and (mended := self.mended()):
            why = f"No mended test is named {wanted!r}. These are mended: {listed(mended)}."
        elif self.flaky:
            why = f"The only tests that the fix seems to mend are flaky: {listed(self.flaky)}."
        elif self.needs.lacking:
            why = "No test that runs here is mended. " + " ".join(self.needs.lacking.values())
        elif not sources.changed_tests:
            why = (
                "The fix comes with no test, and mends none of the old ones. Give one of your own "
                "with --hidden-tests."
            )
        elif failing:
            why = (
                "No test fails before the fix and passes after it. With the fix, "
                f"{failing[0].name} still fails here: {failing[0].message}"
            )
        elif any(one.passed for one in theirs or self.after.values()):
            why = (
                f"The tests in {listed(sources.changed_tests)} pass before the fix too, or are "
                "skipped here. A lesson needs one that fails on the broken version."
            )
        else:
            why = f"pytest runs no test in {listed(sources.changed_tests)}."
        return InputError(why)


def listed(names: Iterable[str], most: int = 8) -> str:
    """Each function once, whatever its parameters."""
    names = sorted({name.partition("[")[0] for name in names})
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
