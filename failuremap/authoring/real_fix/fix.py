"""Narrow a project's versions to one fix, with the code and tests that it needs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from failuremap.authoring.real_fix.changes import Change, Code, applied, changes_between, fewest
from failuremap.authoring.real_fix.sources import Sources, reached, top
from failuremap.authoring.real_fix.survey import Survey, listed
from failuremap.core.errors import InputError
from failuremap.core.text import counted
from failuremap.judge.suite import HIDDEN
from failuremap.model import Place, Program, TestResult
from failuremap.model.edits import faulty_places
from failuremap.model.program import is_test_module

_FEW, _MOST_REPORTED = 4, 20
# A test that fails so asks for a new feature, and makes a poor bug report.
_NEW_FEATURE = re.compile(r"ImportError|ModuleNotFoundError|has no attribute|unexpected keyword")


@dataclass(frozen=True)
class Fix:
    """`changes` are those that the tests need. The `report` is how the first failing one ends."""

    sources: Sources
    changes: list[Change]
    faulty: tuple[Place, ...]
    failing_tests: list[str]
    ignored_tests: list[str]
    report: TestResult
    needs: list[str]
    generated: list[str]
    is_partial_attempt: bool

    @property
    def package(self) -> str:
        return top(self.faulty[0].file)


def find_fix(sources: Sources, test: str, tell: Callable[[str], None], *, of_releases: bool) -> Fix:
    """`sources` is cut down to the lesson. Releases are always narrowed to one fix."""
    survey, broken, fixed = Survey(sources, tell), sources.code["broken"], sources.code["fixed"]
    survey.search(test)
    targets = _targets(survey, test, only_one=of_releases)
    tell("Finding the changes that the tests need")
    changes = _needed(survey, targets)
    survey.widen(changes)
    kept, mended = survey.kept(), survey.mended()
    if is_narrowed := bool(test or of_releases):
        changes, mended = _one_fix(survey, targets, changes, tell)
    least = applied(changes, broken, fixed)
    if is_narrowed:
        sources.code["fixed"] = fixed = least
    if not (faulty := faulty_places(Program(broken), Program(least))):
        raise InputError(
            f"The fix only adds {changes[0].file}, so there is no faulty line to find."
        )

    files = {name.partition("::")[0] for name in (*mended, *kept)}
    executed = {name for file in files for name in survey.files_used[file]}
    used = executed | survey.needs.generated
    for code in sources.code.values():
        used |= reached([name for name in used if name.endswith(".py")], code | sources.shared)
    used |= {change.file for change in changes}
    sources.keep_only(used)
    least = {name: text for name, text in least.items() if name in used}
    tell("Looking for flaky tests")
    survey.find_flaky(fixed, [*mended, *kept], must_pass=True)
    counting = [name for name in (*mended, *kept) if name not in survey.flaky]
    failing = [name for name in dict.fromkeys([*targets, *mended]) if name in counting]
    if not failing:
        raise survey.why_no_test(test)
    # After a test that hangs, no other is run.
    failing = _few([n for n in failing if not survey.before[n].stopped_by] or failing[:1])
    if attempt := sources.code.get("attempt"):
        passing = survey.passing(attempt, counting)
        if not (missed := [name for name in counting if name not in passing]):
            raise InputError("The attempt passes every test, so it is no failed attempt.")
        failing += missed[: set(missed).isdisjoint(failing)]
    elif not of_releases and (part := _part(broken, least, survey, failing)):
        sources.code["attempt"] = part
    _summarise(survey, mended, counting, tell)
    return Fix(
        sources,
        changes,
        faulty,
        failing,
        _ignored(survey, files, counting),
        survey.before[failing[0]],
        survey.needs.of_lesson(executed),
        sorted(survey.needs.generated),
        not attempt,
    )


def _targets(survey: Survey, wanted: str, *, only_one: bool) -> list[str]:
    """Tests that pass after the fix, and reliably fail before it. The author's own all count."""
    code, before = survey.sources.code, survey.before
    for result in survey.after.values():
        if result.name.startswith(HIDDEN) and result.passed is False:
            why = " ".join([result.message, *survey.needs.lacking.values()])
            raise InputError(f"Your test {result.name} fails with the fix: {why}")
    while mended := survey.mended(wanted):
        mended.sort(key=lambda test: bool(_NEW_FEATURE.search(before[test].message)))
        own = survey.mended(HIDDEN)
        chosen = mended if wanted or not only_one else [] if own else mended[:1]
        targets = list(dict.fromkeys([*chosen, *own]))
        ending = [test for test in targets if not before[test].stopped_by]
        survey.find_flaky(code["broken"], ending, must_pass=False)
        if survey.flaky.isdisjoint(targets):
            return targets
    raise survey.why_no_test(wanted)


def _one_fix(
    survey: Survey, targets: list[str], changes: list[Change], tell: Callable[[str], None]
) -> tuple[list[Change], list[str]]:
    """The changes, with any more that the other tests need, and the tests that they mend."""
    broken, fixed = survey.sources.code["broken"], survey.sources.code["fixed"]
    kept, mended = survey.kept(), survey.mended()
    passing = survey.passing(applied(changes, broken, fixed), [*kept, *mended])
    lost = set(kept) - passing
    # One that fails after the others on any code says nothing about the changes.
    if spoiled := lost and sorted(lost & survey.passing(fixed, [*kept, *mended])):
        changes = _needed(survey, [*spoiled, *targets], changes)
        passing = survey.passing(applied(changes, broken, fixed), mended)
    if others := [name for name in mended if name not in passing]:
        tell(f"Other changes mend {listed(others)}. To choose one, give --test NAME.")
    return changes, [name for name in mended if name in passing]


def _few(tests: list[str]) -> list[str]:
    """One for each of the maintainers' functions, and then others while there are few."""
    firsts = {name.partition("[")[0]: name for name in reversed(tests)}.values()
    theirs = [name for name in tests if name in firsts and not name.startswith(HIDDEN)]
    others = sorted((name for name in tests if name not in theirs), key=lambda n: n not in firsts)
    return (theirs + others[: max(_FEW - len(theirs), 0)])[:_MOST_REPORTED]


def _needed(survey: Survey, tests: Sequence[str], given: Sequence[Change] = ()) -> list[Change]:
    broken, fixed = survey.sources.code["broken"], survey.sources.code["fixed"]

    def suffice(changes: list[Change]) -> bool:
        code = applied([*given, *changes], broken, fixed)
        return survey.passing(code, tests, stop_at_failure=True).issuperset(tests)

    if given and suffice([]):
        return list(given)
    others = [change for change in changes_between(broken, fixed) if change not in given]
    return sorted([*given, *fewest(others, suffice)])


def _part(broken: Code, fixed: Code, survey: Survey, tests: list[str]) -> dict[str, str] | None:
    """All of the fix but one change, if that mends the reported test and not all the others."""
    changes = changes_between(broken, fixed)
    for left_out in changes if len(changes) > 1 and len(tests) > 1 else ():
        part = applied([change for change in changes if change != left_out], broken, fixed)
        passing = survey.passing(part, tests)
        if tests[0] in passing and len(passing) < len(tests):
            return part
    return None


def _ignored(survey: Survey, files: set[str], counting: Sequence[str]) -> list[str]:
    """A function stands for all its parameters if none of them counts."""
    functions = {name.partition("[")[0] for name in counting}
    others = survey.after.keys() - set(counting)
    names = {name if (whole := name.partition("[")[0]) in functions else whole for name in others}
    only_imported = set(filter(is_test_module, survey.sources.shared)) - files
    return sorted(only_imported.union(n for n in names if n.partition("::")[0] in files))


def _summarise(
    survey: Survey, mended: list[str], counting: list[str], tell: Callable[[str], None]
) -> None:
    sources, mended = survey.sources, [name for name in mended if name in counting]
    tell(f"The fix mends {listed(mended)}.")
    tell(f"{counted(len(counting) - len(mended), 'other test')} must keep passing.")
    files = {*sources.code["fixed"], *sources.shared, *sources.assets}
    groups = {
        "Left out, as unreliable": survey.flaky,
        "Data files that the tests read, and learners get": {n for n in files if n[-3:] != ".py"},
        "In place of what the build makes": survey.needs.generated,
    }
    for title, names in groups.items():
        if names:
            tell(f"{title}: {listed(names)}.")
    for advice in survey.needs.lacking.values():
        tell(f"Some tests were left out. {advice}")
