"""`run.py` and `failuremap start` as a terminal runs them: Ctrl-C, and paths that are too long."""

import importlib.metadata
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil
import pytest
from jupyter_client import BlockingKernelClient

from tests.browser.lab import address_of
from tests.progress.learner import tiny_course
from tests.runner.running import ended
from tests.support import ROOT

# This Python stands in for that of .venv.
RUN_PY = "import run, sys, pathlib; run.PYTHON = pathlib.Path(sys.executable); {}; run.run()"
WAYS_TO_START = {
    "failuremap": ["-m", "failuremap"],
    "run.py": ["-c", RUN_PY.format("run.install = id")],
}
CTRL_C_ON_WINDOWS = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


@contextmanager
def in_a_terminal(arguments, scratch, **variables):
    """A process group or console of its own, so that Ctrl-C reaches all of it and nothing else."""
    shutil.copy(ROOT / "run.py", scratch)
    places = {f"JUPYTER_{name}_DIR": str(scratch / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    with (scratch / "log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=scratch,
            env=os.environ | places | variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            # A shell's background job ignores Ctrl-C, and would pass that on.
            preexec_fn=None if os.name == "nt" else lambda: signal.signal(2, signal.SIG_DFL),
        )
    try:
        yield process
    finally:
        with suppress(psutil.Error):
            if process.poll() is None:
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
        process.kill()
        process.wait()


def press_ctrl_c(process):
    if os.name == "nt":
        subprocess.run([sys.executable, "-c", CTRL_C_ON_WINDOWS, str(process.pid)], check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGINT)


def log_of(scratch):
    return (scratch / "log").read_text(encoding="utf-8", errors="replace")


def wait_for(text, process, scratch):
    deadline = time.monotonic() + 300
    while text not in log_of(scratch):
        assert process.poll() is None and time.monotonic() < deadline, log_of(scratch)
        time.sleep(0.05)


def start(way, scratch):
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    flags += ["--IdentityProvider.token=t", "--LabApp.extension_manager=readonly"]
    return [*WAYS_TO_START[way], "start", str(tiny_course(scratch / "book")), *flags]


@pytest.mark.slow
@pytest.mark.parametrize(("way", "presses"), [("failuremap", 1), ("run.py", 2)])
def test_ctrl_c_shuts_jupyter_and_its_kernel_down(tmp_path, way, presses):
    with in_a_terminal(start(way, tmp_path), tmp_path) as process:
        wait_for("Use Control-C", process, tmp_path)
        address = address_of(process, tmp_path / "log")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{address}api/kernels?token=t", b"{}", 120) as answer:
            kernel = json.load(answer)["id"]
        client = BlockingKernelClient()
        client.load_connection_file(tmp_path / "RUNTIME" / f"kernel-{kernel}.json")
        client.kernel_info(reply=True, timeout=240)
        client.stop_channels()
        started = psutil.Process(process.pid).children(recursive=True)
        for _ in range(presses):
            press_ctrl_c(process)
        assert process.wait(120) == 0, log_of(tmp_path)
    assert "Traceback" not in log_of(tmp_path)
    assert f"Kernel shutdown: {kernel}" in log_of(tmp_path)
    assert not list((tmp_path / "RUNTIME").glob("*.json"))
    assert started and all(ended(one.pid) for one in started)


@pytest.mark.slow
def test_ctrl_c_while_jupyter_loads_ends_quietly(tmp_path):
    slow = tmp_path / "slow" / "jupyterlab"
    slow.mkdir(parents=True)
    (slow / "labapp.py").write_text(LINGERS, encoding="utf-8")
    (slow / "__init__.py").touch()
    path = os.pathsep.join([str(slow.parent), str(ROOT)])
    with in_a_terminal(start("run.py", tmp_path), tmp_path, PYTHONPATH=path) as process:
        wait_for("lingering", process, tmp_path)
        press_ctrl_c(process)
        assert process.wait(60) == 130
    assert "Traceback" not in log_of(tmp_path)


LINGERS = """
import sys, time
print("lingering", file=sys.stderr, flush=True)
for _ in range(6000):
    time.sleep(0.05)
"""


def test_ctrl_c_during_the_installation_says_how_to_go_on(tmp_path):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "pip.py").write_text(LINGERS, encoding="utf-8")
    with in_a_terminal(["-c", RUN_PY.format("pass")], tmp_path) as process:
        wait_for("lingering", process, tmp_path)
        press_ctrl_c(process)
        assert process.wait(60) == 130
    assert "Traceback" not in log_of(tmp_path)
    assert "Run this again" in log_of(tmp_path)
    assert not list(tmp_path.glob(".venv/installed-*"))


@pytest.mark.parametrize(("error", "status"), [("KeyboardInterrupt", 130), ("LookupError", 1)])
def test_pips_traceback_is_shown_unless_ctrl_c_caused_it(tmp_path, error, status):
    (tmp_path / "pyproject.toml").touch()
    failing = f"import sys\nif 'install' in sys.argv:\n    raise {error}"
    (tmp_path / "pip.py").write_text(failing, encoding="utf-8")
    with in_a_terminal(["-c", RUN_PY.format("pass")], tmp_path) as process:
        assert process.wait(120) == status
    assert ("Traceback" in log_of(tmp_path)) == (error in log_of(tmp_path)) == (status == 1)


@pytest.fixture
def script(tmp_path, monkeypatch):
    """The names of a copy of run.py, whose pip and venv only note that they were called."""
    (tmp_path / "pyproject.toml").touch()
    names = runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path))["install"].__globals__
    names["calls"] = calls = []

    def create(folder, **_):
        calls.append("venv")
        names["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
        names["PYTHON"].touch()

    monkeypatch.setattr("venv.create", create)
    monkeypatch.setattr("subprocess.call", lambda command: 0)
    names["pip"] = lambda *arguments: calls.append(arguments[0])
    return names


def leave_room_for(script, characters, limited=True):
    script["LONGEST_ON_WINDOWS"] = len(str(script["ENVIRONMENT"] / ("x" * characters)))
    script["paths_are_limited"] = lambda: limited


def test_an_installation_that_was_cut_off_begins_afresh(script):
    noting = script["pip"]
    script["pip"] = lambda *_: signal.default_int_handler(signal.SIGINT, None)
    with pytest.raises(KeyboardInterrupt):
        script["install"]("")
    script["pip"] = noting
    for extras in ("", "", "[test]"):
        script["install"](extras)
    assert script["calls"] == ["venv", "venv", "install", "--version", "install"]


def test_a_folder_too_deep_for_windows_is_refused_with_both_remedies(script):
    leave_room_for(script, script["LONGEST_INSIDE"] - 7)
    with pytest.raises(SystemExit, match="(?s)at least 7 characters shorter.*LongPathsEnabled"):
        script["install"]("")
    assert not script["calls"]


@pytest.mark.parametrize(("lacking", "limited"), [(0, True), (50, False)])
def test_a_folder_that_fits_or_has_long_paths_is_installed(script, lacking, limited):
    leave_room_for(script, script["LONGEST_INSIDE"] - lacking, limited)
    script["install"]("")
    assert script["calls"] == ["venv", "install"]


@pytest.mark.parametrize(("spare", "named"), [(5, True), (60, False)])
def test_a_failure_near_the_limit_names_the_remedy(script, spare, named):
    leave_room_for(script, script["LONGEST_INSIDE"] + spare)
    script["pip"] = lambda *_: 1
    with pytest.raises(SystemExit, match="The installation failed") as stop:
        script["install"]("")
    assert ("LongPathsEnabled" in str(stop.value)) == named


def test_a_checkout_whose_path_is_not_ascii_is_found_in_any_code_page(script, tmp_path):
    checkout, packages = tmp_path / "Jos\u00e9 \u0441", tmp_path / ".venv/Lib/site-packages"
    packages.mkdir(parents=True)
    note = packages / "_editable_impl_failuremap.pth"
    note.write_text(str(checkout), encoding="utf-8")
    script["ROOT"] = checkout
    script["point_at_checkout_in_ascii"]()
    assert note.read_bytes().isascii()
    shown = f"import site, sys; site.addsitedir({str(packages)!a}); print(ascii(sys.path[-1]))"
    assert subprocess.check_output([sys.executable, "-c", shown]).strip() == b"%a" % str(checkout)


def test_the_longest_path_is_about_what_run_py_reckons_with(script):
    records = (one.read_text("RECORD") or "" for one in importlib.metadata.distributions())
    names = [line.rsplit(",", 2)[0] for record in records for line in record.splitlines()]
    inside = [
        name.lstrip("./") if name[:2] == ".." else f"Lib/site-packages/{name}" for name in names
    ]
    longest = max((name for name in inside if not name.endswith(".pyc")), key=len)
    assert len(longest) <= script["LONGEST_INSIDE"] + script["MARGIN"], longest


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_scripts_in_the_venv_stay_commonjs(tmp_path):
    """Node takes their type from the clone's package.json. JupyterLab runs one as it starts."""
    shutil.copy(ROOT / "package.json", tmp_path)
    (tmp_path / ".venv").mkdir()
    script = tmp_path / ".venv" / "yarn.js"
    script.write_text('require("util");', encoding="utf-8")
    assert subprocess.run(["node", script], capture_output=True).stderr == b""
