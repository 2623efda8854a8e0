"""Without `fork`, interpreters are started ahead. Nothing else changes."""

import os
import subprocess
import sys

import psutil
import pytest

from failuremap.judge.case_judge import CaseJudge
from failuremap.model import Limits
from failuremap.runner.cases import call
from failuremap.runner.job import runner
from failuremap.runner.process import backend, helper
from failuremap.runner.process.backend import MOST_SPARES
from tests.runner.running import ended
from tests.support import judge_of


@pytest.fixture(autouse=True)
def without_fork(monkeypatch):
    monkeypatch.setattr(backend, "USE_FORK", False)
    runner().close()
    yield
    runner().close()


def helpers():
    children = psutil.Process().children()
    return [one for one in children if one.status() != "zombie" and "in-place" in one.cmdline()]


def test_spares_are_few_and_one_that_has_ended_is_replaced():
    for _ in range(MOST_SPARES + 1):
        call("solve = int", ())
    spares = helpers()
    assert len(spares) == MOST_SPARES
    assert call("from os import getpid as solve", ()).value in [spare.pid for spare in spares]
    for spare in helpers():
        spare.kill()
    assert call("solve = int", ()).value == 0
    runner().close()
    assert not helpers()


def test_spares_leave_with_a_parent_that_is_killed_and_the_next_run_removes_their_folders(tmp_path):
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
    assert len(spares) >= MOST_SPARES
    assert all(ended(int(pid)) for pid in spares)
    assert any(tmp_path.iterdir())
    subprocess.check_call(
        [sys.executable, "-c", program.partition("import os")[0]], env=environment
    )
    assert not any(tmp_path.iterdir())


def test_a_spare_that_is_not_needed_ends_by_itself(monkeypatch):
    sooner = "import failuremap.runner.process.server as s; s._SECONDS_AS_A_SPARE = 0.2; main()"
    monkeypatch.setattr(helper, "_BOOTSTRAP", helper._BOOTSTRAP.replace("main()", sooner))
    spare = helper.Helper(helper.Setup(False, 0, ()))
    assert ended(spare._process.pid)
    spare.close()
    assert not spare._folder.exists()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork to compare with")
@pytest.mark.parametrize("lesson", ["busy-room-looks-free", "we-had-no-pie"])
def test_the_verdict_is_the_forked_one(monkeypatch, lesson):
    family = judge_of(lesson).family
    ample = Limits(seconds=60)  # So that a busy machine cuts no shrinking short.
    verdict = CaseJudge(family).verdict(family.starter, ample)
    monkeypatch.setattr(backend, "USE_FORK", True)
    assert verdict.counterexample
    assert verdict == CaseJudge(family).verdict(family.starter, ample)
