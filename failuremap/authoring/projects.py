"""What the audit asks of a package's tests."""

from collections.abc import Iterator

from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.suite import HIDDEN
from failuremap.model import ROLES
from failuremap.runner.child.testing import is_among


def suite_complaints(judge: CaseJudge) -> Iterator[str]:
    """A given test that fails would point at the fault; one that the fix fails cannot count."""
    family, suite = judge.family, judge.suite
    for role in ROLES if suite.tests and not family.origin else ("fixed",):
        for test in suite.known(role).values():
            if test.passed is False and (role == "fixed" or not test.name.startswith(HIDDEN)):
                yield (
                    f"The test {test.name} fails on the {role} program: {test.message} A learner's "
                    "tests must pass on all three versions, and any other on the fixed one. "
                    "Correct the test, or list it among the ignored ones."
                )
                break
    for name in family.origin.fix_tests if family.origin else ():
        if not any(is_among(test, [name]) for test in suite.known("fixed")):
            yield f"`fix` in releases.toml names {name}, which the fixed release does not have."
