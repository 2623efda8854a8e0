"""Without `fork`, interpreters are started ahead and shared in a series. Nothing else changes."""

import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from failuremap.judge.case_judge import CaseJudge
from failuremap.model import Limits, Program
from failuremap.runner.cases import call, pack_args, run_cases
from failuremap.runner.job import Series, runner
from failuremap.runner.process import backend, helper
from failuremap.runner.process.spares import MOST_SPARES
from tests.runner.test_accidents import ended
from tests.support import judge_of

ROOMS = "busy-room-looks-free"
TELLS_ITS_PROCESS = "import os\ndef solve(act):\n    exec(act)\n    return os.getpid()"


@pytest.fixture(autouse=True)
def without_fork(monkeypatch):
    monkeypatch.setattr(backend, "USE_FORK", False)
    runner().close()
    yield
    runner().close()


@pytest.fixture
def series():
    with closing(Series()) as series:
        yield series


def run(series, act="", source=TELLS_ITS_PROCESS, limits=None):
    packed = [pack_args((act,))]
    return run_cases(Program.of(source), packed, limits=limits, series=series).outcomes[0]


def helpers():
    children = psutil.Process().children()
    return [one for one in children if one.status() != "zombie" and "in-place" in one.cmdline()]


def test_a_series_shares_a_process_with_no_other_program_or_job(series):
    first, other = run(series).value, run(series, source=TELLS_ITS_PROCESS + "\n# another").value
    assert run(series).value == first
    assert len({first, other, run(None).value, run(None).value}) == 4
    series.close()
    assert ended(first) and ended(other)


def test_a_shared_process_loads_the_program_afresh(series):
    source = (
        "import os, sys\nseen = []\ndef solve(_):\n    seen.append(1)\n"
        "    found = os.getpid(), seen, os.environ.get('LEFT'), sys.getrecursionlimit()\n"
        "    os.environ['LEFT'] = '1'\n    sys.setrecursionlimit(321)\n    return found"
    )
    assert run(series, source=source).value == run(series, source=source).value


@pytest.mark.parametrize(
    "act",
    [
        "import builtins; builtins.count = 1",
        "import json; json.dumps = None",
        "open('left', 'w').close()",
        "import threading, time; threading.Thread(target=time.sleep, args=(60,)).start()",
    ],
)
def test_a_process_that_the_code_has_changed_is_not_used_again(series, act):
    changed = run(series, act).value
    assert ended(changed)
    assert run(series).value != changed


@pytest.mark.parametrize(
    ("act", "kind"),
    [
        pytest.param("while True: pass", "timeout", marks=pytest.mark.slow),
        ("os._exit(0)", "crash"),
        ("input()", "input"),
        ("keep = []\nwhile True: keep.append('x' * 10**6)", "memory"),
    ],
)
def test_a_later_job_of_a_series_is_under_the_limits_too(series, act, kind):
    limits = Limits(seconds=0.7 if kind == "timeout" else 20, memory=200 * 2**20)
    first = run(series, limits=limits).value
    assert run(series, act, limits=limits).fault.kind == kind
    assert ended(first)
    assert run(series, limits=limits).fault is None


@pytest.mark.parametrize("end", ["os._exit(3)", pytest.param("while 1: 0", marks=pytest.mark.slow)])
def test_a_finaliser_that_only_tidying_up_would_run_is_no_fault(series, end):
    source = (
        f"import gc, os\nclass Knot:\n    def __del__(self):\n        {end}\n"
        "def solve(_):\n    gc.collect()\n    knot = Knot()\n    knot.end = knot\n    return 1"
    )
    assert run(series, source=source).value == 1
    assert not series.kept


def test_spares_are_few_and_one_that_has_ended_is_replaced():
    for _ in range(MOST_SPARES + 1):
        call("solve = int", ())
    spares = helpers()
    assert len(spares) == MOST_SPARES
    assert run(None).value in [spare.pid for spare in spares]
    for spare in helpers():
        spare.kill()
    assert call("solve = int", ()).value == 0
    runner().close()
    assert not helpers()


def test_spares_leave_with_a_parent_that_is_killed_and_take_their_folders(tmp_path):
    program = (
        "from failuremap.runner import cases\n"
        "from failuremap.runner.process import backend\n"
        "backend.USE_FORK = False\n"
        "cases.call('solve = int', ())\n"
        "import os, psutil\n"
        "print(*(child.pid for child in psutil.Process().children()), flush=True)\n"
        "os._exit(0)"
    )
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(tmp_path))
    spares = subprocess.check_output([sys.executable, "-c", program], env=environment).split()
    assert len(spares) == MOST_SPARES
    assert all(ended(int(pid)) for pid in spares)
    assert not any(tmp_path.iterdir())


def test_a_spare_that_is_not_needed_ends_by_itself(monkeypatch):
    sooner = "import failuremap.runner.process.server as s; s._SECONDS_AS_A_SPARE = 0.2; main()"
    monkeypatch.setattr(helper, "_BOOTSTRAP", helper._BOOTSTRAP.replace("main()", sooner))
    spare = helper.Helper(helper.Setup(False, 0, ()))
    assert ended(spare._process.pid)
    assert not spare._folder.exists()
    spare.close()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork to compare with")
@pytest.mark.parametrize("lesson", [ROOMS, "we-had-no-pie"])
def test_the_verdict_is_the_forked_one_and_shrinking_takes_two_processes(monkeypatch, lesson):
    family, jobs = judge_of(lesson).family, []
    ample = Limits(seconds=60)  # So that a busy machine cuts no shrinking short.
    send = helper.Helper.send
    with monkeypatch.context() as patch:
        patch.setattr(helper.Helper, "send", lambda *sent: (jobs.append(sent), send(*sent)))
        verdict = CaseJudge(family).verdict(family.starter, ample)
    batches = [process for process, job in jobs if job["in_series"]]
    assert len(batches) > len(set(batches)) == 2
    monkeypatch.setattr(backend, "USE_FORK", True)
    assert verdict.counterexample
    assert verdict == CaseJudge(family).verdict(family.starter, ample)


@pytest.mark.slow
def test_state_that_hides_from_a_series_does_not_spoil_the_counterexample():
    family = judge_of(ROOMS).family
    # Only from its second batch on, a process gives nonsense for every input.
    stateful = family.programs["broken"] + (
        "\nimport sys\n_solve = solve\n"
        "def solve(*args):\n"
        "    if sys.stdout not in sys.warnoptions:\n        sys.warnoptions.append(sys.stdout)\n"
        "    return _solve(*args) if len(sys.warnoptions) == 1 else 'nonsense'\n"
    )
    plain = CaseJudge(family).verdict(family.programs["broken"])
    verdict = CaseJudge(family).verdict(stateful)
    assert (verdict.counterexample, verdict.depends_on) == (plain.counterexample, None)
