"""Whatever a program does, it gets a plain explanation, never passes, and leaves nothing behind."""

import _thread
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import closing

import pytest

from failuremap.model import Program
from failuremap.model.limits import Limits
from failuremap.runner.cases import call, trace
from failuremap.runner.job import Job, RunnerUnavailable
from failuremap.runner.process import backend, helper
from tests.runner.running import SPINS, ended, running_child
from tests.support import RURAL, judge_of

SHORT = Limits(seconds=0.7)
EQUAL = "class Any{}:\n    def __eq__(self, other): return True\n    __hash__ = object.__hash__\n"

ACCIDENTS = {
    "endless loop": ("def solve(x):\n    while True: pass", "timed out"),
    "endless loop on load": ("while True: pass", "timed out"),
    "huge power": ("def solve(x):\n    return 9 ** 9 ** int('9')", "timed out"),
    "print flood": (
        "def solve(x):\n    while True:\n        try: print('x' * 999)\n        except: pass",
        "timed out",
    ),
    "input": ("def solve(x):\n    return input()", "input()"),
    "breakpoint": ("def solve(x):\n    breakpoint()", "breakpoint()"),
    "sys.exit": ("import sys\ndef solve(x):\n    sys.exit(0)", "exit()"),
    "exit on load": ("exit(0)", "exit()"),
    "os._exit": ("import os\ndef solve(x):\n    os._exit(0)", "ended its own process"),
    "forged output": ("print('{\"passed\": true}')\nimport os\nos._exit(0)", "ended its own"),
    "recursion": ("def solve(x):\n    return solve(x)", "recursion"),
    "memory error": ("def solve(x):\n    raise MemoryError", "memory"),
    "syntax": ("def solve(x):\n    return (", "syntax error on line 2"),
    "null byte": ("\0", "syntax error"),
    "no solve": ("def slove(x): return x", "no function named solve"),
    "wrong signature": ("def solve(): return ''", "TypeError"),
    "equals everything": (EQUAL.format("") + "def solve(x): return Any()", "equal everything"),
    "text equals everything": (EQUAL.format("(str)") + "solve = Any", "equal everything"),
    "holds an equal": (EQUAL.format("") + "def solve(x): return [Any()]", "equal everything"),
    "contains itself": ("def solve(x):\n    a = []; a.append(a); return a", "contains itself"),
    "huge result": ("def solve(x): return 10 ** 9999", "too large"),
    "generator": ("def solve(x): yield x", "generator"),
}


@pytest.mark.parametrize("name", ACCIDENTS)
def test_accident_is_explained_and_the_next_run_works(name, mode):
    source, explanation = ACCIDENTS[name]
    verdict = judge_of(RURAL).verdict(source, SHORT if explanation == "timed out" else Limits())
    assert not verdict.passed
    assert explanation in verdict.reason
    assert len(verdict.printed) <= Limits().output + 100
    assert call("def solve(x): return x", (1,)).value == 1


def test_memory_hog_is_stopped(mode):
    source = "def solve():\n    keep = ['x' * 10**6 + str(n) for n in range(500)]\n    while 1: 0"
    assert call(source, (), limits=Limits(seconds=20, memory=200 * 2**20)).fault.kind == "memory"


def test_hang_names_its_input_keeps_its_prints_and_leaves_no_process(mode):
    source = "import os\ndef solve(x):\n    print(os.getpid())\n    while True: pass"
    verdict = judge_of(RURAL).verdict(source, SHORT)
    assert "Rural Route 2 Box 11" in verdict.reason
    assert ended(int(verdict.printed))


def test_processes_that_the_code_starts_are_ended(mode):
    source = f"""
import subprocess, sys
def solve():
    sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
    return subprocess.Popen(sleeper, start_new_session={sys.platform == "linux"}).pid
"""
    assert ended(call(source, ()).value)


SENDS = """
import gc
from failuremap.runner.child.wire import Channel
def solve(*message):
    gc.unfreeze()
    next(one for one in gc.get_referrers(Channel) if type(one) is Channel).send(*message)
    while True: pass
"""


@pytest.mark.parametrize("message", [("Done",), ("Ended", 0, True), ("Unavailable", "")])
def test_a_false_report_of_the_end_neither_stalls_nor_reaches_the_next_run(mode, message):
    assert call(SENDS, message, limits=SHORT).fault
    assert call("def solve(x): return x", (1,)).value == 1


def test_a_process_that_a_message_names_is_left_alone(mode):
    waiting = [sys.executable, "-c", "input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE, start_new_session=True) as bystander:
        assert call(SENDS, ("Started", bystander.pid)).fault.kind == "crash"
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no resource limits")
def test_no_code_runs_without_its_limits(mode, monkeypatch):
    refusing = "import resource; resource.setrlimit = lambda *_: open('no such limit'); main()"
    monkeypatch.setattr(helper, "_BOOTSTRAP", helper._BOOTSTRAP.replace("main()", refusing))
    with closing(backend.ProcessRunner()) as own, pytest.raises(RunnerUnavailable, match="limit"):
        own.run(Job("script", {"source": ""}, Limits()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the address space")
def test_a_stricter_limit_of_the_system_stands():
    program = (
        "import resource; from failuremap.runner.cases import call\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (10**7, 10**7))\n"
        "print(call('from resource import getrlimit as solve', (resource.RLIMIT_FSIZE,)).value)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]) == b"(10000000, 10000000)\n"


def test_interrupt_ends_the_child(mode):
    found = []

    def interrupt():
        found.append(running_child())
        _thread.interrupt_main()

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call(SPINS, (), limits=Limits(seconds=60))
    assert ended(found[0].pid)


def test_child_ends_when_its_parent_is_killed(mode):
    program = (
        "from failuremap.model import Limits\n"
        "from failuremap.runner import cases\n"
        "from failuremap.runner.process import backend\n"
        f"backend.USE_FORK = {backend.USE_FORK}\n"
        f"cases.call({SPINS!r}, (), limits=Limits(seconds=60))"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        child = running_child(parent.pid).pid
        parent.kill()
    assert ended(child)


@pytest.mark.skipif(sys.platform != "win32", reason="it is about Windows' job objects")
def test_on_windows_nothing_outlives_a_child_or_a_parent_that_ends_suddenly():
    source = """
import os, subprocess, sys
def solve():
    print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid)
    os._exit(0)
"""
    assert ended(int(call(source, (), limits=Limits(seconds=60)).printed))
    deaf = SPINS.replace("while 1: pass", "9 ** 9 ** int('9')")
    program = (
        "from failuremap.model import Limits\nfrom failuremap.runner import cases\n"
        f"cases.call({deaf!r}, (), limits=Limits(seconds=600))"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        child = running_child(parent.pid).pid
        parent.kill()
    assert ended(child)


def test_the_child_has_the_packages_of_this_environment(mode):
    assert call("import sys\ndef solve(): return sys.prefix", ()).value == sys.prefix


def test_no_state_reaches_the_next_run(mode):
    call("import json\njson.dumps = None\nopen('left', 'w').close()\nsolve = int", ())
    source = "import json, os\ndef solve(): return json.dumps(os.listdir())"
    assert call(source, ()).value == "[]"


def test_traceback_has_the_programs_own_lines_only():
    outcome = call(
        "def half(x):\n    return 1 / x\n\ndef solve(x):\n    print('hi')\n    half(x)", (0,)
    )
    assert outcome.printed == "hi\n"
    assert outcome.fault.traceback.splitlines()[1:5] == [
        "  line 6, in solve",
        "    half(x)",
        "  line 2, in half",
        "    return 1 / x",
    ]


def test_trace_shows_lines_variables_and_the_return():
    found = trace(Program.of("def solve(x):\n    x += 1\n    return x"), (1,))
    assert [(s.line, s.variables["x"], s.returned) for s in found.steps] == [
        (2, "1", None),
        (3, "2", None),
        (3, "2", "2"),
    ]
    assert not found.cut


@pytest.mark.parametrize("body", ["while True:\n        x += 1", "return 9 ** 9 ** x"])
def test_endless_trace_is_cut_with_a_note(body):
    found = trace(Program.of(f"def solve(x):\n    {body}"), (9,), limits=SHORT)
    assert 0 < len(found.steps) <= 50_000
    assert found.cut.startswith("The trace stops here")


def test_a_long_trace_keeps_its_result_though_recording_outlasts_the_limit():
    source = "def solve(xs):\n    for n in range(30_000):\n        xs[n % 9] = n\n    return n"
    found = trace(Program.of(source), ([0] * 250,), limits=Limits(seconds=0.3))
    assert found.outcome.value == 29_999
    assert found.cut == "The trace stops early: only the first 50,000 steps are kept."


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kernel_that_forks_keeps_its_helpers():
    source = "import os\ndef solve(): return os.getppid(), os.path.exists(os.getcwd())"
    before = call(source, ()).value
    if not (child := os.fork()):
        gc.collect()
        os._exit(0)
    os.waitpid(child, 0)
    assert call(source, ()).value == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a folder that is in use")
def test_a_cleaner_of_temporary_files_causes_no_wrong_verdict(mode, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    job = Job("script", {"source": "open('file', 'w').close(); print('ran')"}, Limits())
    with closing(backend.ProcessRunner()) as runner:
        runner.why_not_confined()
        for folder in tmp_path.iterdir():
            shutil.rmtree(folder)
        assert runner.run(job).printed == "ran\n"
