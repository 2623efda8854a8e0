import json
import re
from collections import defaultdict

import pytest

from failuremap.core.values import same
from failuremap.course.index import course
from failuremap.judge.cases import load_cases
from failuremap.model import ROLES
from failuremap.model.program import is_test_module
from failuremap.runner.scripts import run_script
from failuremap.runner.testing import run_tests
from failuremap.workbook.given_files import given_files
from tests.support import CHESS, PATHS, PUBLISHED, ROOT, RURAL, judge_of, needs_published_records

WATCH = """
calls = []
watched = solve
def solve(x):
    calls.append(json.loads(json.dumps(x)))
    return watched(x)
import atexit
atexit.register(lambda: print(json.dumps(calls)))
def check("""


def test_course_is_large_and_varied():
    groups = [family.contract.evaluation_group for family in course()]
    assert len(groups) >= 40
    assert len(set(groups)) >= 13


def test_each_kind_returns_in_another_domain():
    domains = defaultdict(set)
    for family in course():
        domains[family.kind].add(family.contract.category)
    assert [kind for kind, found in domains.items() if len(found) < 2] == []


def test_every_package_opens_with_a_ticket_and_needs_no_language_of_cases():
    for family in (one for one in course() if one.files):
        prose = [family.symptom, family.primer, family.contract.text, family.explore, *family.hints]
        assert family.snippet and not re.search(r"(?<![\w.])(lesson\.)?run\(", " ".join(prose))
        assert family.contract.hidden_tests and "attempt" in family.versions, family.id
        assert family.contract.has_only_tests or load_cases(family).as_python, family.id


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [one.id for one in course() if one.track == "projects"])
def test_a_projects_attempt_cures_its_ticket(lesson):
    judge = judge_of(lesson)
    assert judge.run(judge.family.versions["attempt"], [judge.report])[0].passed


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [one.id for one in course() if one.failing_tests])
def test_the_tests_that_a_learner_is_given_pass_at_the_start(lesson):
    family = judge_of(lesson).family
    given, ignored = family.starter.with_files(given_files(family)), family.contract.ignored_tests
    files = [name for name in given.files if is_test_module(name) and name not in ignored]
    results = run_tests(given, files, family.contract, skip=ignored, explain=False)
    assert [one for one in results if one.passed is False] == []


def test_no_patch_is_shown_before_the_learner_has_looked_for_the_fault():
    for family in course():
        first = next(s for s in family.steps if s in ("trace", "repair", "review", "patches"))
        assert first in ("trace", "repair"), family.id


def test_each_contract_with_cases_has_an_oracle_test():
    for contract in (one.contract for one in course() if not one.contract.has_only_tests):
        assert contract.oracle
        assert (ROOT / "tests" / "content" / f"test_{contract.folder.name}.py").exists()


@needs_published_records
@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("lesson", [RURAL, CHESS, PATHS])
def test_lesson_gives_its_records_results_on_every_check(lesson, role):
    judge = judge_of(lesson)
    record = json.loads((PUBLISHED / f"{judge.family.record}.json").read_bytes())
    script = record["implementations"][role]["source"].replace("\ndef check(", WATCH)
    for variant in range(1, 6):
        report, inputs = run_script(script.replace("N = 1", f"N = {variant}")).stdout.splitlines()
        theirs = [
            [seen["check"], argument, seen["expected"], seen["actual"], seen["passed"]]
            for seen, argument in zip(
                json.loads(report)["observations"], json.loads(inputs), strict=True
            )
        ]
        ours = [
            [r.check.label, r.check.args[0], r.check.expected, r.outcome.value, r.passed]
            for r in judge.run_checks(judge.family.versions[role], variant)
        ]
        assert same(ours, theirs)
