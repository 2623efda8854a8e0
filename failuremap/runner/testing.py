"""Run some of a program's pytest files."""

from collections.abc import Sequence
from pathlib import Path

from failuremap.model import Contract, Limits, Program, TestResult
from failuremap.runner.cases import require
from failuremap.runner.events import Called, Exited, Tested
from failuremap.runner.job import Job, runner

_COLLECTION_FAILED = "the tests as a whole"
_WHOLE_SESSION = Limits(seconds=20.0)


def run_tests(program: Program, tests: Sequence[str], contract: Contract) -> list[TestResult]:
    """A test that is stopped has failed, and those after it are left out."""
    needs = (*contract.needs, "pytest")
    require(needs)
    content = {"files": dict(program.files), "module": program.module, "tests": list(tests)}
    limits = contract.limits.with_seconds(contract.limits.search_seconds)
    transcript = runner().run(Job("tests", content, limits, needs=needs))
    # A failure in a fixture's teardown comes after its test's pass, and overrules it.
    results = {event.name: TestResult(*event) for event in transcript.of(Tested)}
    if transcript.fault:
        begun = transcript.of(Called)
        name = begun[-1].shown if begun else _COLLECTION_FAILED
        results[name] = TestResult(name, False, f"The code {transcript.fault.message}")
    elif not results and (exits := transcript.of(Exited)) and exits[-1].status not in (0, 5):
        results[_COLLECTION_FAILED] = TestResult(
            _COLLECTION_FAILED, False, "pytest could not start. Run it yourself to see why."
        )
    return list(results.values())


def pytest_output(folder: Path, arguments: Sequence[str]) -> str:
    """What `python -m pytest` prints there."""
    content = {"folder": str(folder), "arguments": list(arguments)}
    transcript = runner().run(Job("pytest", content, _WHOLE_SESSION, needs=("pytest",)))
    printed = transcript.printed
    return f"{printed}\nThe code {transcript.fault.message}\n" if transcript.fault else printed
