"""One helper process, seen from the parent: start it, talk to it, end it with all it started."""

import marshal
import os
import site
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

import psutil

from failuremap.core.scratch import scratch_folder
from failuremap.runner.child.wire import HEADER, pack
from failuremap.runner.events import Event, decode
from failuremap.runner.process.pipes import PolledPipe, ThreadedPipe
from failuremap.runner.process.preloading import modules_for
from failuremap.runner.sandbox import start_confined
from failuremap.runner.sandbox.access import Access
from failuremap.runner.sandbox.bytecode import save_bytecode

if sys.platform == "win32":
    from failuremap.runner.process.windows import JobObject, interpreter

_SECONDS_TO_END = 2.0
_PACKAGE = str(Path(__file__).resolve().parents[2] / "__init__.py")
# The folder around our package may be the user's, so it is never on the path.
_BOOTSTRAP = (
    "import sys; from importlib import util; "
    "spec = util.spec_from_file_location('failuremap', sys.argv.pop()); "
    "spec.loader.exec_module(sys.modules.setdefault('failuremap', util.module_from_spec(spec))); "
    "from failuremap.runner.process.server import main; main()"
)
# Python may not start without these.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Setup:
    """What is fixed once a helper has started. It is confined if it has `readable` paths, which
    are those beyond Python's own."""

    fork: bool
    hash_seed: int
    needs: tuple[str, ...]
    readable: tuple[str, ...] | None = None


class Gone(Exception):
    """The helper has ended, or what it sends makes no sense."""


class Helper:
    def __init__(self, setup: Setup, modules: Sequence[str] = ()) -> None:
        """Without `fork`, it imports `modules` while it waits for its job."""
        self.setup = setup
        self.is_busy = False
        self.received = 0
        self._pending = bytearray()
        if sys.platform == "win32":
            self._job_object: JobObject | None = None
        with ExitStack() as undo, ExitStack() as ends, _unseen_by_the_debugger():
            self._folder = undo.enter_context(scratch_folder())
            reports, writing_end = os.pipe()
            undo.callback(os.close, reports)
            ends.callback(os.close, writing_end)
            self._process = self._start(modules, writing_end)
            self._undo = undo.pop_all()
        assert self._process.stdout
        pipe = self._process.stdout
        self._pipe = PolledPipe(pipe, reports) if setup.fork else ThreadedPipe(pipe)

    def _start(self, modules: Sequence[str], reports: int) -> "subprocess.Popen[bytes]":
        setup, (workspace, *outputs) = self.setup, (self._folder / n for n in ("work", "1", "2"))
        workspace.mkdir()
        for file in outputs:
            file.touch()
        python, environment = sys.executable, _environment(str(workspace), setup.hash_seed)
        if sys.platform == "win32":
            python, variables = interpreter()
            environment |= variables

        def start(command: list[str]) -> "subprocess.Popen[bytes]":
            return subprocess.Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                pass_fds=[reports] if setup.fork else [],
                cwd=workspace,
                env=environment,
                # A group of its own keeps Interrupt Kernel and Ctrl-C for the parent to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

        mode, confined = "fork" if setup.fork else "in-place", setup.readable is not None
        arguments = [mode, str(self._folder), "confined" * confined, str(reports), *modules]
        command = [python, "-P", "-c", _BOOTSTRAP, *arguments, _PACKAGE]
        if setup.readable is None:
            return start(command)
        save_bytecode(setup.needs)
        access = Access.to_python(setup.readable, map(str, (workspace, *outputs)))
        return start_confined(start, command, access)

    def processes(self) -> list[psutil.Process]:
        """The one that does the job, then all that it started. The system says which they are,
        never a message, which the code could have written."""
        if self._process.returncode is not None:  # Its number may be another's by now.
            return []
        found = []
        with suppress(psutil.Error):
            helper = psutil.Process(self._process.pid)
            found = [*([] if self.setup.fork else [helper]), *helper.children(recursive=True)]
        if sys.platform != "win32":  # An orphan is still in the helper's session.
            known = {self._process.pid, *(process.pid for process in found)}
            for pid in set(psutil.pids()) - known:
                with suppress(OSError, psutil.Error):
                    if os.getsid(pid) == self._process.pid:
                        found.append(psutil.Process(pid))
        return [process for process in found if _is_running(process)]

    def send(self, job: dict[str, Any]) -> None:
        assert self._process.stdin
        if not (self._folder / "work").exists():  # The system clears up old temporary files.
            raise Gone
        self.is_busy, self.received = True, 0
        self._pending.clear()
        if sys.platform == "win32" and self._process.poll() is None:
            self._job_object = JobObject(self._process.pid)
        try:
            self._process.stdin.write(pack(modules_for(job)) + pack(job))
            self._process.stdin.flush()
        except OSError:
            raise Gone from None

    def events(self, wait: float) -> Iterator[Event]:
        """The events that have arrived, waiting at most `wait` seconds for some."""
        chunk = self._pipe.read(wait)
        if chunk is None:
            return
        if not chunk:
            raise Gone
        self.received += len(chunk)
        pending, start = self._pending, 0
        pending += chunk
        while len(pending) - start >= HEADER:
            end = start + HEADER + int.from_bytes(pending[start : start + HEADER], "big")
            if end > len(pending):
                break
            try:
                event = decode(marshal.loads(pending[start + HEADER : end]))
            except (ValueError, EOFError, TypeError, LookupError):
                raise Gone from None
            start = end
            yield event
        del pending[:start]

    def dismiss(self) -> None:
        """Tell it that no more jobs will come."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def close(self) -> int:
        """End it with all that it started, and give its exit code."""
        self._end_job()
        self.dismiss()
        self._pipe.close()
        if self.setup.fork:  # It reaps what was killed.
            try:
                self._process.wait(_SECONDS_TO_END)
            except subprocess.TimeoutExpired:
                self._end_job()
        self._process.kill()
        status = self._process.wait()
        self._undo.close()
        return status

    def _end_job(self) -> None:
        if sys.platform == "win32" and self._job_object:
            self._job_object.close()
        deadline = time.monotonic() + _SECONDS_TO_END
        while self.is_busy and (running := self.processes()) and time.monotonic() < deadline:
            for process in running:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.002)


def _environment(workspace: str, hash_seed: int) -> dict[str, str]:
    """Nothing of the user's. A fixed hash seed makes the order of sets, and so every verdict,
    repeatable."""
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), workspace),
        "PATH": os.path.dirname(sys.executable) + os.pathsep + os.defpath,
        "LOGNAME": "failuremap",
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",
    }


def _unseen_by_the_debugger() -> AbstractContextManager[Any]:
    """JupyterLab's debugger would rewrite the command, and the helper would never answer."""
    skip = getattr(sys.modules.get("pydevd"), "skip_subprocess_arg_patch", nullcontext)
    return skip()


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
