"""One helper process, seen from the parent: start it, talk to it, end it with all it started."""

import marshal
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from failuremap.runner.child.wire import HEADER, pack
from failuremap.runner.events import Event, decode
from failuremap.runner.process.pipes import PolledPipe, ThreadedPipe

if sys.platform == "win32":
    from failuremap.runner.process.windows import JobObject, interpreter

_SECONDS_TO_END = 2.0
_PACKAGE_PARENT = str(Path(__file__).resolve().parents[3])
_BOOTSTRAP = (
    "import sys; sys.path.insert(0, sys.argv.pop()); "
    "from failuremap.runner.process.server import main; del sys.path[0]; main()"
)


@dataclass(frozen=True)
class Setup:
    """What is fixed once a helper has started."""

    fork: bool
    hash_seed: int
    needs: tuple[str, ...]


class Gone(Exception):
    """The helper has ended, or what it sends makes no sense."""


class Helper:
    def __init__(self, setup: Setup, modules: Sequence[str] = ()) -> None:
        """Without `fork`, it imports `modules` while it waits for its job."""
        self.setup = setup
        self.is_busy = False
        self.received = 0
        self._folder = Path(tempfile.mkdtemp(prefix="failuremap-"))
        workspace = self._folder / "work"
        workspace.mkdir()
        # A fixed hash seed makes the order of sets, and so every verdict, repeatable.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        environment |= {"PYTHONHASHSEED": str(setup.hash_seed), "PYTHONUTF8": "1"}
        environment |= {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
        environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(workspace))
        python = sys.executable
        if sys.platform == "win32":
            python, variables = interpreter()
            environment |= variables
            self._job_object: JobObject | None = None
        arguments = ["fork" if setup.fork else "in-place", str(self._folder), *modules]
        with _unseen_by_the_debugger():
            self._process = subprocess.Popen(
                [python, "-P", "-c", _BOOTSTRAP, *arguments, _PACKAGE_PARENT],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=workspace,
                env=environment,
                # A group of its own keeps Interrupt Kernel and Ctrl-C for the parent to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        assert self._process.stdout
        pipe = self._process.stdout
        self._pipe = PolledPipe(pipe) if setup.fork else ThreadedPipe(pipe)
        self._pending = bytearray()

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
        self.is_busy, self.received = True, 0
        if sys.platform == "win32" and self._process.poll() is None:
            # Not sooner: a spare that outlives us removes its own folder.
            self._job_object = JobObject(self._process.pid)
        try:
            self._process.stdin.write(pack(job))
            self._process.stdin.flush()
        except OSError:
            raise Gone from None

    def events(self, wait: float) -> list[Event]:
        """The events that have arrived, waiting at most `wait` seconds for some."""
        chunk = self._pipe.read(wait)
        if chunk is None:
            return []
        if not chunk:
            raise Gone
        self.received += len(chunk)
        pending, events, start = self._pending, [], 0
        pending += chunk
        while len(pending) - start >= HEADER:
            end = start + HEADER + int.from_bytes(pending[start : start + HEADER], "big")
            if end > len(pending):
                break
            try:
                events.append(decode(marshal.loads(pending[start + HEADER : end])))
            except (ValueError, EOFError, TypeError, LookupError):
                raise Gone from None
            start = end
        del pending[:start]
        return events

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
        shutil.rmtree(self._folder, ignore_errors=True)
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


def _unseen_by_the_debugger() -> AbstractContextManager[Any]:
    """JupyterLab's debugger would rewrite the command, and the helper would never answer."""
    skip = getattr(sys.modules.get("pydevd"), "skip_subprocess_arg_patch", nullcontext)
    return skip()


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
