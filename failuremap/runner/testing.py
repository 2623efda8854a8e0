"""Run some of a program's pytest files."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from failuremap.model import NOT_RUN, Contract, Limits, Program, TestResult, Trace
from failuremap.model.program import is_test
from failuremap.model.wording import too_slow
from failuremap.runner.cases import require, trace_from
from failuremap.runner.events import Called, Exited, Observed, Tested
from failuremap.runner.job import Job, Transcript, runner

ALL_TESTS = "the tests as a whole"
_RAN_TO_THE_END = (0, 1, 5)
_WHOLE_SESSION = Limits(seconds=20.0)


def run_tests(
    program: Program,
    tests: Sequence[str],
    contract: Contract,
    limits: Limits | None = None,
    *,
    skip: Collection[str] = (),
    explain: bool = True,
    stop_at_failure: bool = False,
    hash_seed: int = 0,
) -> list[TestResult]:
    """`tests` and `skip` name files or tests. One that is stopped has failed, and is the last."""
    options = {"skip": list(skip), "explain": explain, "stop_at_failure": stop_at_failure}
    job = _job(program, tests, contract, limits or contract.limits, options)
    return _read(runner().run(replace(job, hash_seed=hash_seed)), job)


class Observation(NamedTuple):
    """Each test's result and time, and the files that they used. It `is_whole` if all were run."""

    results: list[TestResult]
    seconds: dict[str, float]
    files: set[str]
    is_whole: bool


def observe_tests(
    program: Program, tests: Sequence[str], contract: Contract, limits: Limits, **options: Any
) -> Observation:
    """It takes the options of `run_tests`, and a `budget` in seconds for the whole run."""
    job = _job(program, tests, contract, limits, options | {"observe": True})
    job = replace(job, hash_seed=options.get("hash_seed", 0), budget=options.get("budget"))
    transcript = runner().run(job)
    results, events = _read(transcript, job), transcript.of(Observed)
    # On a busy machine, the child's clock runs while the tests do not.
    own_share = min(transcript.seconds / (sum(one.seconds for one in events) or 1), 1)
    seconds = dict.fromkeys((result.name for result in results), 0.0)
    for event in events:
        seconds[event.name] = seconds.get(event.name, 0) + event.seconds * own_share
    begun = transcript.of(Called)
    is_whole = not begun or len(begun) >= begun[0].position
    return Observation(results, seconds, {file for one in events for file in one.files}, is_whole)


def trace_test(program: Program, test: str, contract: Contract) -> Trace:
    job = _job(program, [test], contract, contract.limits, {"trace": True})
    transcript = runner().run(job)
    outcomes = [result.outcome for result in _read(transcript, job)]
    return trace_from(program, transcript, outcomes[-1] if outcomes else NOT_RUN)


def _job(
    program: Program,
    tests: Sequence[str],
    contract: Contract,
    limits: Limits,
    options: dict[str, Any],
) -> Job:
    needs = (*contract.needs, "pytest")
    require(needs)
    content = {
        "files": {name: text for name, text in program.files.items() if not is_test(name)},
        "test_files": program.tests,
        "assets": dict(contract.assets),
        "module": program.module,
        "needs": list(needs),
        "tests": list(dict.fromkeys(test.partition("::")[0] for test in tests)),
        "only": list(tests),
    }
    defaults = {"skip": [], "explain": False, "stop_at_failure": False, "trace": False}
    each = limits.with_seconds(limits.search_seconds)
    return Job("tests", content | defaults | options, each, limits.total_seconds, needs=needs)


def _read(transcript: Transcript, job: Job) -> list[TestResult]:
    # A test may pass after one of its subtests has failed, or before its teardown fails.
    results: dict[str, TestResult] = {}
    for event in transcript.of(Tested):
        if (name := event.name or ALL_TESTS) not in results or results[name].passed is not False:
            results[name] = TestResult(name, *event[1:])
    begun, exits, fault = transcript.of(Called), transcript.of(Exited), transcript.fault
    if not (fault or exits) and begun and len(results) < begun[0].position:
        fault = too_slow(
            "tests", len(results), begun[0].position, transcript.seconds, job.budget or 0
        )
    if fault:
        name = begun[-1].shown if begun else ALL_TESTS
        results[name] = TestResult(name, False, f"The code {fault.message}", stopped_by=fault)
    elif exits and begun and begun[-1].shown not in results:
        results[begun[-1].shown] = TestResult(begun[-1].shown, False, "it brought pytest down")
    elif (
        exits
        and exits[-1].status not in _RAN_TO_THE_END
        and all(r.passed is not False for r in results.values())
    ):
        message = "pytest could not start, or was interrupted. Run it yourself to see why."
        results[ALL_TESTS] = TestResult(ALL_TESTS, False, message)
    return list(results.values())


def pytest_output(folder: Path, arguments: Sequence[str]) -> str:
    """What `python -m pytest` prints there."""
    content = {"folder": str(folder), "arguments": list(arguments)}
    transcript = runner().run(Job("pytest", content, _WHOLE_SESSION, needs=("pytest",)))
    printed = transcript.printed
    return f"{printed}\nThe code {transcript.fault.message}\n" if transcript.fault else printed
