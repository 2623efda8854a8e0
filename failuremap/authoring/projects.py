"""What the audit asks of a project's own files."""

from collections.abc import Iterator

from failuremap.model import Family
from failuremap.runner.testing import run_tests


def project_complaints(family: Family) -> Iterator[str]:
    """A test that fails would point at the fault, and one that the fix fails would mislead."""
    tests = [name for name in family.starter.tests if name.rpartition("/")[2].startswith("test_")]
    for role, program in family.versions.items() if tests else ():
        for test in run_tests(program, tests, family.contract):
            if test.passed is False:
                yield (
                    f"The project's own test {test.name} fails on the {role} program: "
                    f"{test.message} Its tests must pass on all three versions."
                )
                break
