"""What the audit asks of a lesson on a package."""

from collections.abc import Iterator

from failuremap.core.values import Snippet
from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.judge import Judge
from failuremap.judge.suite import HIDDEN
from failuremap.model.wording import explain_failure
from failuremap.runner.child.testing import is_among


def verdict_complaints(judge: Judge) -> Iterator[str]:
    """For a lesson that has only tests."""
    failed = {
        role: [result for result in judge.known_results(role) if not result.passed]
        for role in judge.family.versions
    }
    for result in failed.pop("fixed")[:1]:
        yield f"The fixed version fails. {explain_failure(result)}"
    for role in (role for role in failed if not failed[role]):
        yield f"The {role} version fails none of `failing_tests`. Add one that it fails."
    exposing = {result.check.test for results in failed.values() for result in results}
    if idle := [test for test in judge.family.failing_tests if test not in exposing]:
        yield f"No version fails {idle[0]}. Take it out of `failing_tests`."


def python_complaints(judge: CaseJudge) -> Iterator[str]:
    """A case is shown as the Python that as_python.py writes, so that must give the same."""
    if not judge.cases.as_python:
        return
    for role, program in judge.family.versions.items():
        for result in judge.known_results(role):
            if role == "fixed" or not result.passed:
                outcome = judge.call(program, (Snippet(result.check.python),))
                if not outcome.behaves_like(result.outcome):
                    yield (
                        f"On check {result.check.label!r} the {role} program "
                        f"{result.outcome.told}, but on what as_python.py writes it "
                        f"{outcome.told}. Make the two agree."
                    )
                    return


def suite_complaints(judge: Judge) -> Iterator[str]:
    """A given test that fails would point at the fault; one that the fix fails cannot count."""
    family, suite = judge.family, judge.suite
    for role in ("fixed",) if family.origin or family.failing_tests else family.versions:
        for test in suite.known(role).values():
            if test.passed is False and (role == "fixed" or not test.name.startswith(HIDDEN)):
                yield (
                    f"The test {test.name} fails on the {role} program: {test.message} A learner's "
                    "tests must pass on all three versions, and any other on the fixed one. "
                    "Correct the test, or list it among the ignored ones."
                )
                break
    if family.contract.has_only_tests and (alone := family.versions["fixed"].excerpt):
        if judge.fix_alone is not alone:
            yield "The fix's `relevant` lines in releases.toml do not mend the fault by themselves."
        for test in [test for test in suite.results(alone).values() if test.passed is False][:1]:
            yield (
                f"The fix's `relevant` lines alone fail {test.name}: {test.message} So a right "
                "repair could fail it too. Add lines in releases.toml, or ignore the test."
            )
    for name in family.origin.fix_tests if family.origin else ():
        if not any(is_among(test, [name]) for test in suite.known("fixed")):
            yield f"`fix` in releases.toml names {name}, which the fixed release does not have."
