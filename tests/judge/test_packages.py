"""A package's verdict runs its tests, and depends only on the files that the program uses."""

import json
import shutil
from dataclasses import replace

import pytest

from failuremap import open_lesson
from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.debugger.viewer.widget import Debugger
from failuremap.judge.case_judge import CaseJudge
from failuremap.model import Contract, Limits, Program
from failuremap.runner.cases import pack_args, run_cases
from tests.support import cli, judge_of
from tests.views.user import User

LESSON, MONEY = "cox-pays-double", "ledger/money.py"
# No case asks for an error's message.
QUIET = ("ledger/errors.py", 'f"line {line}: {text}"', 'f"line {line}: {text}!"')


def repair(*edits, lesson=LESSON):
    program = judge_of(lesson).family.versions["fixed"]
    for file, old, new in edits:
        assert old in program.files[file]
        program = program.with_files({file: program.files[file].replace(old, new)})
    return program


def folder_of(program, folder):
    for name, text in program.files.items():
        write_whole(folder / name, text)
    return folder


def checked(folder):
    return json.loads(cli("check", LESSON, folder, "--json").stdout)


def with_hidden_tests(text):
    family = judge_of(LESSON).family
    contract = replace(family.contract, hidden_tests={"test_it.py": text}, inputs=20)
    return CaseJudge(replace(family, contract=contract))


def test_a_regression_is_reviewed_with_its_test_and_leads_into_the_debugger(tmp_path):
    lesson = open_lesson(LESSON, tmp_path)
    folder_of(repair(QUIET), tmp_path / LESSON)
    verdict = lesson.check()
    test = verdict.counterexample.check
    assert (verdict.status, verdict.changes.newly_broken) == ("failed", (test.label,))
    assert test.test.startswith("tests/hidden/") and not (tmp_path / LESSON / test.test).exists()
    assert "breaks" in verdict.reason and "line 5: 2025-01-03" in verdict.traceback
    files = {step.file for step in lesson.judge.trace(lesson.repair, test).steps}
    assert {test.test.partition("::")[0], "ledger/errors.py"} <= files
    rows = lesson.compare_tests().results
    at = [result.check for result in rows["yours"]].index(test)
    assert [column[at].passed for column in rows.values()] == [True, True, True, False]
    user = User(lesson.show.check())
    user.click("Step through this test")
    (debugger,) = (one for one in user.visible() if isinstance(one, Debugger))
    assert len(debugger.runs) == 1


def test_edits_to_tests_and_settings_change_no_verdict(tmp_path):
    sabotage = {
        "conftest.py": "def pytest_collection_modifyitems(items):\n    items.clear()\n",
        "tests/conftest.py": "raise SystemExit",
        "pytest.ini": "[pytest]\npython_functions = none\n",
        "tests/test_books.py": "def test_it(): assert False",
        "tests/hidden/test_books.py": "",
    }
    right, wrong = (repair(*edits).with_files(sabotage) for edits in ((), [QUIET]))
    assert checked(folder_of(right, tmp_path / "right"))["passed"]
    assert checked(folder_of(wrong, tmp_path / "wrong"))["counterexample"]["test"]


def test_only_a_test_that_the_reference_passes_reliably_counts():
    judge = with_hidden_tests(
        "import pytest\n"
        "def test_fails_everywhere(): assert False\n"
        "def test_is_skipped(): pytest.skip()\n"
        "def test_needs_a_package(): import not_installed\n"
        "def test_message():\n"
        "    from ledger import JournalError\n"
        "    assert str(JournalError(1, 'x')) == 'line 1: x'\n"
    )
    assert judge.verdict(repair(QUIET)).counterexample.check.label == "test_message"
    assert judge.verdict(repair()).passed


def test_a_test_that_an_earlier_one_spoils_does_not_count():
    judge = with_hidden_tests("x = []\ndef test_a(): x.append(1)\ndef test_b(): assert not x\n")
    assert judge.verdict(repair()).passed


def test_there_is_no_verdict_where_pytest_cannot_run():
    with pytest.raises(InputError, match="no verdict"):
        with_hidden_tests("import os\nos._exit(3)").verdict(repair())


def test_a_repair_cannot_pass_by_having_a_test_skipped():
    judge = with_hidden_tests("import ledger\ndef test_it(): ledger.money.scale('EUR')\n")
    skip = "    import os, unittest\n    if 'PYTEST_CURRENT_TEST' in os.environ:\n"
    skip += "        raise unittest.SkipTest\n    return int(10"
    assert not judge.verdict(repair((MONEY, "    return int(10", skip))).passed


def test_tests_that_cannot_finish_are_no_pass():
    judge = with_hidden_tests(
        "import pytest, ledger\n"
        "@pytest.mark.parametrize('n', range(100))\n"
        "def test_it(n): getattr(ledger, 'slow', int)()\n"
    )
    slow = repair(
        ("ledger/__init__.py", "__all__", "slow = lambda: __import__('time').sleep(0.5)\n_")
    )
    assert judge.suite.judge(slow, Limits(seconds=0.2)).failure.stopped_by.kind == "slow"


def test_files_that_the_program_does_not_use_fail_neither_check_nor_grade(tmp_path):
    folder = folder_of(repair(), tmp_path / "class" / "ada" / LESSON)
    for name in ("README.md", "scratch.py", "tests/test_regression.py"):
        (folder / name).write_bytes("# café\n".encode("cp1252"))
    (folder / "dump.py").write_bytes(b"#" * 1_200_000)
    (folder / "random.py").write_bytes(b"raise SystemExit")
    for number in range(501):
        (folder / f"stray{number}.py").write_bytes(b"def")
    assert checked(folder)["passed"]
    graded = cli("grade", tmp_path / "class", "--json", "--trust").stdout.splitlines()
    assert [json.loads(line)["status"] for line in graded] == ["passed"]


@pytest.mark.parametrize("name", ["fractions.py", "numbers.py"])
def test_a_file_that_hides_a_standard_module_is_used_as_python_would(tmp_path, name):
    assert not checked(folder_of(repair().with_files({name: ""}), tmp_path))["passed"]


def test_a_file_that_is_imported_must_be_readable(tmp_path):
    folder_of(repair((MONEY, "import re\n", "import re, helper\n")), tmp_path)
    (tmp_path / "helper.py").write_bytes("# café\n".encode("cp1252"))
    assert "helper.py" in checked(tmp_path)["reason"]


def test_a_folder_from_before_its_tests_gains_them_and_keeps_its_edits(tmp_path):
    open_lesson(LESSON, tmp_path)
    folder = folder_of(repair(), tmp_path / LESSON)
    manifest = json.loads((folder / ".failuremap.json").read_bytes())
    del manifest["files"]["tests/test_books.py"]
    write_whole(folder / ".failuremap.json", json.dumps(manifest))
    shutil.rmtree(folder / "tests")
    lesson = open_lesson(LESSON, tmp_path)
    assert lesson.repair.files == repair().files and not lesson.workspace.is_outdated


@pytest.mark.parametrize(
    "state",
    [
        "n = 0\ndef bump():\n    global n\n    n += 1\n    return n",
        "def bump(seen=[]):\n    seen.append(0)\n    return len(seen)",
        "class C:\n    n = 0\ndef bump():\n    C.n += 1\n    return C.n",
        "class C:\n    __slots__ = ['n']\nc = C()\nc.n = 0\n"
        "def bump():\n    c.n += 1\n    return c.n",
        "d = {'a': [{'n': 0}]}\ndef bump():\n    d['a'][0]['n'] += 1\n    return d['a'][0]['n']",
        "def make(n=0):\n    def f():\n        nonlocal n\n        n += 1\n        return n\n"
        "    return f\nbump = make()",
        "import itertools\nbump = itertools.count(1).__next__",
        "b = bytearray(1)\ndef bump():\n    b[0] += 1\n    return b[0]",
        "import functools\nbox = functools.cache(list)\ndef bump():\n    box().append(0)\n"
        "    return len(box())",
        "import decimal\ndecimal.getcontext().prec = 1\ndef bump():\n"
        "    decimal.getcontext().prec += 1\n    return decimal.getcontext().prec - 1",
        "import logging\ndef bump():\n    log = logging.getLogger('x')\n"
        "    log.setLevel(log.level + 1)\n    return log.level",
    ],
)
def test_no_state_of_a_package_reaches_the_next_case(state):
    assert answers(state) == [1] * 12


def test_a_package_without_state_is_loaded_once():
    assert len(set(answers("import os\nmark = os.urandom(8).hex()\nbump = lambda: mark"))) == 1


def answers(source):
    contract = Contract("", "", "", "", "", driver="observe = lambda program: program.bump()")
    run = run_cases(Program({"pack.py": source}, "pack"), [pack_args(())] * 12, contract)
    return [outcome.value for outcome in run.outcomes]
