"""What a job can reach. Every file and server that is tried here is made by the test."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import failuremap
from failuremap.cli import main, trust
from failuremap.core.errors import InputError
from failuremap.model import Limits
from failuremap.runner.cases import call
from failuremap.runner.job import Job, RunnerUnavailable, runner
from failuremap.runner.process import helper
from failuremap.runner.process.backend import ProcessRunner
from tests.support import RURAL, judge_of

REFUSED, HIDDEN = "only its own temporary folder", "can import only"
AMPLE = Limits(seconds=60)


@pytest.fixture
def sandbox():
    """Skipped by what the kernel says, so that a fault of ours cannot skip these tests."""
    if pytest.importorskip("landlockpy").abi_version() < 6:
        pytest.skip("this kernel's Landlock is missing or old")


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "roster.csv").write_text("Ada,97", encoding="utf-8")
    return path


def run(body, *args):
    source = f"import os, shutil, socket, subprocess, sys\ndef solve(x=None):\n    {body}"
    return call(source, args, limits=AMPLE)


def script(source, needs=(), **content):
    job = Job("script", {"source": source} | content, AMPLE, needs=needs)
    return runner().run(job).printed


def test_the_probe_finds_nothing_wrong(sandbox):
    assert runner().why_not_confined() == ""


@pytest.mark.parametrize(
    "body",
    [
        "return open(x).read()",
        "return os.listdir(os.path.dirname(x))",
        "os.symlink(x, 'link'); return open('link').read()",
        "open(x, 'w')",
        "open(x, 'a').write('more')",
        "open(x + '.new', 'w')",
        "os.truncate(x, 0)",
        "os.remove(x)",
        "os.rename(x, x + '.old')",
    ],
)
def test_a_file_of_the_users_is_refused_in_plain_words(sandbox, mode, roster, body):
    assert REFUSED in run(body, str(roster)).fault.message
    assert [path.read_bytes() for path in roster.parent.iterdir()] == [b"Ada,97"]


def test_a_file_cannot_be_linked_into_reach_or_have_its_mode_changed(sandbox, roster):
    before = roster.stat().st_mode
    assert run("os.chmod(x, 0); os.link(x, 'link')", str(roster)).fault
    assert (roster.stat().st_mode, roster.stat().st_nlink) == (before, 1)


def test_a_process_that_the_code_starts_is_confined_too(sandbox, roster):
    body = "return subprocess.run([sys.executable, '-c', x], capture_output=True).stderr"
    assert b"PermissionError" in run(body, f"open({str(roster)!r})").value


def test_the_code_has_its_own_folder_and_the_standard_library(sandbox, mode):
    source = """
import asyncio, getpass, hashlib, mimetypes, os, shutil, sqlite3, tempfile, zoneinfo
folder = tempfile.mkdtemp()
sqlite3.connect("a").execute("create table t (x)")
os.rename(shutil.copy2("a", "b"), folder + "/c")
shutil.rmtree(folder)
asyncio.run(asyncio.sleep(0)), getpass.getuser(), hashlib.md5(), zoneinfo.ZoneInfo("Asia/Tokyo")
print(os.listdir(), mimetypes.guess_type("a.txt")[0])
"""
    assert script(source) == "['a'] text/plain\n"


def test_the_user_is_not_confined_by_starting_a_job(sandbox, roster):
    with closing(ProcessRunner()) as own:
        own.why_not_confined()
    roster.write_bytes(b"Ada,98")
    assert roster.read_bytes() == b"Ada,98"


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")],
)
def test_a_server_cannot_be_reached(sandbox, mode, tmp_path_factory, family, kind):
    file = str(tmp_path_factory.mktemp("s") / "s")
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(file if family == "AF_UNIX" else ("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            server.listen()
        body = f"socket.socket(socket.{family}, socket.{kind}).connect(x)"
        assert REFUSED in run(body, server.getsockname()).fault.message


def test_another_process_cannot_be_signalled_or_read(sandbox):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        for body in ("os.kill(x, 9)", "return open(f'/proc/{x}/environ').read()"):
            assert REFUSED in run(body, bystander.pid).fault.message
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_no_variable_of_the_users_is_seen(mode, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "planted")
    monkeypatch.setenv("PATH", os.environ["PATH"] + os.pathsep + "planted")
    with closing(ProcessRunner()) as own:
        printed = own.run(Job("script", {"source": "import os; print(os.environ)"}, AMPLE)).printed
    assert "PYTHONHASHSEED" in printed and "planted" not in printed


def test_importing_the_reference_gets_no_marks(sandbox, mode):
    verdict = judge_of(RURAL).verdict("from failuremap.content.rural_route.reference import solve")
    assert not verdict.passed and HIDDEN in verdict.reason


def test_the_references_stay_private_where_the_package_is_installed(sandbox, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    (packages,) = tmp_path.glob("lib/*/site-packages")
    ours = Path(failuremap.__file__).parent
    left_out = shutil.ignore_patterns("content", "__pycache__")
    shutil.copytree(ours, packages / ours.name, ignore=left_out)
    (secret := packages / ours.name / "content" / "reference.py").parent.mkdir()
    secret.write_bytes(b"solve = int")
    program = (
        "import sys; sys.path += sys.argv[2:]; from failuremap.runner.cases import call\n"
        "print(call('import sys\\ndef solve(): return sys.modules[\"failuremap\"].__file__', ()))\n"
        "print(call('solve = open', (sys.argv[1],)).fault.message)"
    )
    command = [tmp_path / "bin" / "python", "-I", "-c", program, secret, *sys.path]
    where, told = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert str(packages) in where and REFUSED in told
    # Only helpers import this module, and they cannot save its bytecode themselves.
    assert any(packages.glob("failuremap/runner/process/__pycache__/server.*"))


def test_only_the_packages_that_a_job_needs_can_be_imported(sandbox):
    assert HIDDEN in run("import pytest").fault.message
    assert script("import pytest, packaging.version; print(1)", ("pytest",)) == "1\n"
    assert "No module named 'click'" in script("import click", ("pytest",))


def test_an_installed_copy_of_the_lessons_library_is_private(sandbox):
    import packaging.version

    source = f"open({packaging.version.__file__!r})"
    assert script(source, ("pytest",)) == ""
    assert "PermissionError" in script(source, ("pytest",), module="packaging")


def test_a_needed_package_that_cannot_be_loaded_is_no_verdict():
    with pytest.raises(RunnerUnavailable, match="no_such_package"):
        script("", ("no_such_package",))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the child's memory through /proc")
def test_an_earlier_program_is_not_in_the_memory_of_a_later_one():
    with closing(ProcessRunner()) as own:
        parent = "import os; print(os.getppid())"
        pid = int(own.run(Job("script", {"source": f"{parent} # ADAS REPAIR"}, AMPLE)).printed)
        assert int(own.run(Job("script", {"source": parent}, AMPLE)).printed) == pid
        regions = Path(f"/proc/{pid}/maps").read_text(encoding="utf-8").splitlines()
        memory = bytearray()
        with open(f"/proc/{pid}/mem", "rb") as file:
            for span in (line.split()[0] for line in regions if " rw-p " in line):
                start, end = (int(edge, 16) for edge in span.split("-"))
                file.seek(start)
                memory += file.read(end - start)
    assert b"failuremap" in memory and b"ADAS REPAIR" not in memory


def refuse(*_):
    raise OSError("no sandbox here")


@pytest.mark.parametrize(
    ("start_confined", "told"),
    [
        (refuse, "no sandbox here"),
        (lambda start, command, _: start(command), "read your files and create files"),
        (lambda start, command, _: start(command), "use the network"),
        (lambda start, command, _: start([sys.executable, "-c", ""]), "ended at once"),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="a helper there is never confined")
def test_the_probe_names_what_is_wrong_and_jobs_still_run(monkeypatch, start_confined, told):
    monkeypatch.setattr(helper, "start_confined", start_confined)
    with closing(ProcessRunner()) as own:
        assert own.run(Job("script", {"source": "print(1)"}, AMPLE)).printed == "1\n"
        assert told in own.why_not_confined()


@pytest.mark.parametrize(
    ("problem", "flags", "typed", "runs"),
    [
        ("", [], None, True),
        ("no sandbox", [], None, False),
        ("no sandbox", ["--trust"], None, True),
        ("no sandbox", [], "y\n", True),
        ("no sandbox", [], "\n", False),
    ],
)
def test_code_that_cannot_be_confined_runs_only_with_consent(
    monkeypatch, problem, flags, typed, runs
):
    monkeypatch.setattr(runner(), "why_not_confined", lambda: problem)
    monkeypatch.setattr(trust, "_has_terminal", lambda: typed is not None)

    @click.command
    @trust.trust_option
    def command(**given):
        trust.require_trust(given["trust"])
        click.echo("graded")

    result = CliRunner().invoke(command, flags, input=typed)
    assert ("graded" in result.output, isinstance(result.exception, InputError)) == (runs, not runs)
    if typed:
        assert problem in result.output
    elif not runs:
        assert "--trust" in str(result.exception)


@pytest.mark.parametrize("name", ["grade", "verify"])
def test_each_command_that_runs_other_peoples_code_needs_trust(monkeypatch, tmp_path, name):
    monkeypatch.setattr(runner(), "why_not_confined", lambda: "no sandbox")
    result = CliRunner().invoke(main, [name, str(tmp_path)])
    assert result.exit_code == 2 and "--trust" in result.output
