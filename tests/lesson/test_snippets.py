"""A package's lesson opens with a snippet, and takes the learner's own in place of inputs."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from failuremap import Snippet, open_lesson
from failuremap.model import Program
from failuremap.model.origin import importing_own_copy
from failuremap.workbook.given_files import given_files
from tests.support import ROOT, cli, judge_of
from tests.views.user import User

STORED = ROOT / "tests/stored/format-5"
PRICES = "dear-ten/shop/prices.py"


@pytest.fixture
def book(tmp_path):
    book = shutil.copytree(STORED, tmp_path / "book")
    shutil.rmtree(book / "dear-ten")
    (book / "progress.jsonl").unlink()
    return book


@pytest.fixture
def lesson(book):
    return open_lesson("dear-ten", book)


def python(expression):
    return f"from shop.prices import price, refund\n{expression}"


def test_the_report_has_the_result_and_the_promise_and_folds_the_rest(lesson):
    shown, _, folded = lesson.show.report()._repr_html_().partition("<details")
    assert all(text in shown for text in ("90", "Got", "break nothing else"))
    assert "Background" in folded


def test_the_learner_gets_no_failing_test_and_can_write_one(lesson, book):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    assert subprocess.run(command, cwd=book / "dear-ten").returncode == 0
    assert lesson.guard().feedback.status == "not attempted"
    test = python("def test_it():\n    assert (price(10), refund(1)) == (90, -10)\n")
    (book / "dear-ten/tests/test_regression.py").write_text(test)
    assert lesson.guard().feedback.status == "guarded"


@pytest.mark.parametrize(
    ("snippet", "status"),
    [
        (python("refund(1)"), "proved"),
        (python("print(refund(1))"), "proved"),
        (python("assert refund(1) < 0"), "proved"),
        (python("refund(2)"), "not proved"),
        (python("refund(1); 5"), "not proved"),
        (python("refund('a')"), "outside contract"),
        (python("refund(1"), "outside contract"),
        ("import os\nos.urandom(8)", "outside contract"),
        ("input()", "outside contract"),
    ],
)
def test_a_snippet_is_evidence_only_if_the_fix_gives_it_one_result(lesson, snippet, status):
    assert lesson.review(snippet, approve=False).status == status


def test_a_snippet_runs_on_all_four_versions_and_a_repairs_prints_do_not_count(lesson, book):
    fixed = lesson.family.versions["fixed"].files["shop/prices.py"]
    (book / PRICES).write_text(
        fixed.replace("    if count >=", "    print(count)\n    if count >=")
    )
    assert lesson.check().passed
    user = User(lesson.show.compare())
    user.set("Or Python", python("print(price(10))\nrefund(1)"))
    shown = user.click("Run all on it")
    assert all(score in shown for score in ("Broken 0/1", "Attempt 0/1", "Fixed 1/1", "Yours 1/1"))


def test_a_failure_is_traced_from_the_snippet_into_the_package(lesson):
    trace = lesson.trace(python("price(None)"))
    assert [step.function for step in trace.steps] == ["price"] and not trace.cut
    assert 'File "shop/prices.py", line 2, in price' in trace.outcome.fault.traceback
    assert "Step into" in lesson.pick_line(2, "the-snippet.py").detail


def test_the_audit_wants_a_short_ticket_whose_snippet_shows_the_fault(book):
    folder = book / "lessons/shop/dear_ten"
    for name, old, new in (
        ("family.toml", "price(10)", "price(3)"),
        ("lesson.md", "Ten", "a " * 150),
    ):
        text = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    told = cli("audit", "--quick", folder).output
    assert "Cut them to 150" in told and "Show the fault in it" in told


@pytest.mark.parametrize(
    ("line", "in_a_cell"),
    [
        ("import shop", "import my_shop as shop"),
        ("import shop.till as t", "import my_shop.till as t"),
        ("import shop.till  # why", "import my_shop.till, my_shop as shop  # why"),
        ("from shop.till import Till", "from my_shop.till import Till"),
        ("import shopping", "import shopping"),
    ],
)
def test_a_cell_imports_a_library_under_its_other_name(line, in_a_cell):
    assert importing_own_copy(line, "shop".__eq__) == in_a_cell


def test_a_withheld_test_goes_with_its_decorators_and_leaves_valid_python(lesson):
    source = (
        "class Base:\n    # Why.\n    @mark\n    def test_a(self):\n        ...\n\n"
        "class Other:\n    def test_b(self): ...\n\n    def test_c(self): ...\n"
    )
    family = replace(
        lesson.family,
        versions={"broken": Program({"test_x.py": source}, "shop")},
        failing_tests=("test_x.py::Heir::test_a[1]", "test_x.py::Other::test_c"),
    )
    wanted = "class Base:\n    pass\n\nclass Other:\n    def test_b(self): ...\n"
    assert given_files(family) == {"test_x.py": wanted}


@pytest.mark.slow
class TestWithADriver:
    def test_answers_that_were_given_as_cases_are_still_shown_as_right(self, tmp_path):
        lesson = open_lesson("hinges-from-nowhere", tmp_path)
        judge = lesson.judge
        case = next(r.check for r in judge.known_results("attempt") if not r.passed)
        wrong = next(at for at, one in enumerate(lesson.family.tables["patches"]) if not one.right)
        proof = judge.verdict(lesson.family.tables["patches"][wrong].program).counterexample.check
        lesson.record("review", passed=True, answer=case.call, approve=False)
        bare = proof.call.removeprefix("run(")[:-1]  # As release 0.1.0 stored it.
        lesson.record("patches", passed=True, answer=bare, approve=False, number=wrong + 1)
        assert "Rejected, with proof" in User(lesson.show.review()).text
        assert "with proof" in User(lesson.show.patches()).text

    def test_a_verdict_shows_python_that_reproduces_the_failure(self, tmp_path):
        judge = judge_of("total-falls-short")
        attempt = judge.family.versions["attempt"]
        verdict = judge.verdict(attempt)
        assert "import" in verdict.reason and "run(" not in verdict.reason
        proof = verdict.counterexample
        assert judge.call(attempt, (Snippet(proof.check.python),)).behaves_like(proof.outcome)
        assert json.dumps(verdict.as_json()) and proof.as_json()["call"].startswith("run(")
