"""Neither a learner's habits nor the machine's state may change a verdict."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from failuremap.model import Limits
from failuremap.runner.cases import call
from failuremap.views import verdicts
from tests.progress.learner import RIGHT, lesson_in, tiny_course
from tests.runner.running import SAYS_IT_RUNS, SPINS, ended, running_child
from tests.support import PUBLISHED, cli, needs_published_records

WITH_TABLE = "def solve(books):\n    return -(-books // SIZES['shelf'])"
HABITS = [
    f"\n\n%%time\n{RIGHT}",
    f"%load_ext autoreload\n%pip install nothing\n{RIGHT}\nsolve?",
    f"{RIGHT}\nlisting = !ls\nprint(listing)\nbest = %timeit -o solve(3)\nprint(best.average)",
    f"{RIGHT}\nfor books in (1, 11):\n    %time solve(books)\n    !echo {{books}}",
    f"{RIGHT}\ncheck = lesson.example.check\nassert solve(*check.args) == check.expected",
    f"{RIGHT}\nprint(solve(from_another_cell)); display(other); é = 1",
    f"{RIGHT}\ndef test():\n    assert lesson.break_it(1, expected=solve(1))\ntest()",
    f"{RIGHT}\nbooks = int(input())\nprint(solve(books))",
    f"import asyncio\n{RIGHT}\nawait asyncio.sleep(0)",
    f"import only_in_the_notebook as plt\n{RIGHT}\nplt.plot([solve(n) for n in range(9)])",
    f"{RIGHT}\nimport sys\nsys.exit(0)",
    f"%time SIZES = dict(shelf=10)\n{WITH_TABLE}",
    f"SIZES = {{}}\n{WITH_TABLE}\nSIZES.update(shelf=10)\nprint(SIZES, solve(3))",
    f"SIZES = {{}}\nfor name in ['shelf']:\n    SIZES[name] = 10\n{WITH_TABLE}\ndisplay(SIZES)",
    "def solve(books):\n    display(books)\n    %who\n    return -(-books // 10)",
    "def solve(books):\n    return -(-books // solve.size)\nsolve.size = 10",
    f"import functools\n{RIGHT}\nsolve = functools.cache(solve)\nsolve(3)",
    "".join(f"  {line}\n" for line in RIGHT.split("\n")),
]


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    return lesson_in(tiny_course(tmp_path_factory.mktemp("workbook"))).judge


@pytest.mark.parametrize("cell", HABITS)
def test_whatever_ipython_accepts_around_a_right_solve_passes(judge, cell):
    verdict = judge.verdict(cell)
    assert verdict.passed, verdict.reason
    assert not judge.verdict(cell.replace("-(-books", "(books")).passed


def test_lines_keep_their_numbers(judge):
    cell = "\n%%time\n!ls\ndisplay(1,\n  2)\ndef solve(books):\n    return 1 / 0"
    assert "line 7, in solve" in judge.verdict(cell).traceback


def test_what_solve_needs_from_another_cell_is_still_missed(judge):
    assert (
        "'SIZE' is not defined" in judge.verdict(f"SIZES = dict(shelf=SIZE)\n{WITH_TABLE}").reason
    )


def test_prints_in_a_finite_loop_are_cut(judge):
    noisy = "def solve(books):\n    if books < 30: [print('x' * 999) for _ in range(300)]\n"
    verdict = judge.verdict(noisy + "    return -(-books // 10)")
    assert verdict.passed, verdict.reason
    assert len(call(noisy, (1,)).printed) < 100_100
    assert call(noisy, (1,)).printed.endswith("the rest was cut\n")


def taking(seconds, judge):
    """A right repair that needs so long for all the generated inputs."""
    each = seconds / len(judge.generated)
    return "import time\n" + RIGHT.replace("return", f"time.sleep({each}); return")


def test_a_slow_right_repair_is_given_the_time_to_finish(judge):
    limits = Limits(seconds=0.3)
    verdict = judge.verdict(taking(limits.search_seconds * 1.5, judge), limits)
    assert verdict.passed and verdict.evidence.generated == len(judge.generated)


def test_a_check_that_cannot_finish_is_no_pass_and_says_by_how_much(judge):
    limits = Limits(seconds=0.4)
    verdict = judge.verdict(taking(limits.total_seconds * 2.5, judge), limits)
    assert (verdict.status, verdict.fault.kind) == ("failed", "slow")
    assert verdict.as_json()["fixtures"]
    assert float(re.search(r"([\d.]+) times", verdict.reason)[1]) > 1


def test_a_run_that_was_cut_short_is_not_summed_up(judge):
    verdict = judge.verdict("def solve(books):\n    while True: pass", Limits(seconds=0.2))
    assert "timed out" in verdicts.verdict(verdict)
    assert "leaves failing" not in verdicts.verdict(verdict)


@pytest.mark.parametrize("pair", ["'a', 'b'", "'b', 'a'", "'RURAL', 'RURAL ROUTE'", "'x', 'yy'"])
def test_dependence_on_the_order_of_a_set_fails_and_is_named(judge, pair):
    source = (
        RIGHT.replace("return", f"pair = [{pair}]\n    return") + " + (list(set(pair)) != pair)"
    )
    verdict = judge.verdict(source)
    assert (verdict.passed, verdict.depends_on) == (False, "hash order")
    assert "order of a set" in verdict.reason
    assert judge.verdict(source.replace("list(set(pair)) != pair", "len(set(pair)) != 2")).passed


def test_a_shrunk_failure_is_of_the_kind_that_was_found(judge):
    source = "def solve(books):\n    assert books > 3\n    return 0"
    (found,) = judge.run(judge.family.starter.of(source), [judge.check_of("", (500,), 50)])
    smallest = judge.search.smallest_failure(judge.family.starter.of(source), found)
    assert (smallest.outcome.fault, smallest.outcome.value) == (None, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="it stops processes with signals")
@pytest.mark.parametrize("whom", ["all", "child", "parent"])
def test_a_pause_longer_than_the_limit_changes_nothing(whom):
    source = (
        f"{SAYS_IT_RUNS}\nimport time\ndef solve():\n    while not os.path.exists('go'):\n"
        "        time.sleep(0.001)\n    time.sleep(0.1)\n    return 'done'"
    )
    program = (
        "from failuremap.model import Limits\nfrom failuremap.runner.cases import call\n"
        f"print(call({source!r}, (), limits=Limits(seconds=1)).brief)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        child, own = running_child(parent.pid), psutil.Process(parent.pid)
        paused = {"all": [own, child.parent(), child], "child": [child], "parent": [own]}[whom]
        for process in paused:
            process.suspend()
        time.sleep(1.6)
        Path(child.cwd(), "go").touch()
        for process in paused:
            process.resume()
        assert parent.stdout.read().strip() == b"'done'"


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_ctrl_c_ends_verify_without_waiting_for_the_limit(tmp_path):
    record = json.loads(_an_exported_record(tmp_path).read_bytes())
    record["implementations"]["broken"]["source"] = SPINS
    (tmp_path / "r.json").write_text(json.dumps(record), encoding="utf-8")
    command = [sys.executable, "-m", "failuremap", "verify", "--timeout=600", tmp_path / "r.json"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as verify:
        child = running_child(verify.pid).pid
        os.kill(verify.pid, signal.SIGINT)
        assert verify.stderr.readline() + verify.stderr.readline() == b"\nAborted!\n"
        verify.send_signal(signal.SIGINT)
        assert verify.communicate(timeout=120)[1] == b""
    assert ended(child)


def _an_exported_record(folder):
    cli("export", tiny_course(folder / "book") / "lessons/alpha_contract", "-o", folder / "out")
    return next((folder / "out").iterdir())


def test_a_whole_exported_script_is_judged_by_its_solve(judge, tmp_path):
    scripts = json.loads(_an_exported_record(tmp_path).read_bytes())["implementations"]
    passed = {role: judge.verdict(one["source"]).passed for role, one in scripts.items()}
    assert passed == {"broken": False, "attempt": False, "fixed": True}


@needs_published_records
@pytest.mark.parametrize("name", ["FA-45211", "FA-82666", "FA-96266"])
def test_a_published_records_own_fixed_script_passes_its_lesson(name, tmp_path):
    record = json.loads((PUBLISHED / f"{name}.json").read_bytes())
    for role, status in (("fixed", 0), ("attempt", 1)):
        (tmp_path / "a.py").write_text(record["implementations"][role]["source"], encoding="utf-8")
        assert cli("check", name, tmp_path / "a.py").exit_code == status
