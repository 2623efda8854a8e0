"""The helper process. With `fork` it stays warm and forks for each job; without, it does one."""

import gc
import os
import sys
from contextlib import suppress
from typing import Any, BinaryIO

from failuremap.execution.jobs import JOBS, Job
from failuremap.execution.streams import Streams
from failuremap.execution.wire import Channel, receive

if sys.platform != "win32":
    from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_FSIZE, setrlimit

# Imported here, a module is ready for every later child; but each one slows every fork a little,
# so it waits until some program mentions it.
_COMMON_MODULES = (
    "json", "math", "typing", "dataclasses", "datetime", "calendar", "decimal", "fractions",
    "heapq", "bisect", "string", "copy", "urllib.parse", "logging", "enum", "asyncio",
)  # fmt: skip
_LARGEST_FILE = 64 * 2**20
_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    mode, folder = sys.argv[1], sys.argv.pop()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    binary = getattr(os, "O_BINARY", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor in (1, 2):
        flags = os.O_RDWR | os.O_CREAT | os.O_APPEND | binary
        os.dup2(os.open(os.path.join(folder, str(descriptor)), flags), descriptor)
    if mode == "fork":
        _serve_by_forking(requests, replies, folder)
    else:
        _serve_once(requests, replies, folder)


def _do(job: Job, channel: Channel, streams: Streams) -> None:
    channel.send("Started", os.getpid())
    _limit_resources(job["memory"])
    streams.install(job["output"])
    JOBS[job["kind"]](job, channel, streams)
    streams.collect_low_level_output()
    channel.send("Done")


def _limit_resources(memory: int) -> None:
    """An extra: the parent watches time and memory on every system."""
    if sys.platform != "win32":
        for kind, most in ((RLIMIT_AS, memory), (RLIMIT_FSIZE, _LARGEST_FILE), (RLIMIT_CORE, 0)):
            try:
                setrlimit(kind, (most, most))
            except (ValueError, OSError):
                continue


def _serve_once(requests: BinaryIO, replies: int, folder: str) -> None:
    import _thread
    import time

    def leave_with_parent() -> None:
        requests.read()
        _remove(folder)
        os._exit(1)

    if job := receive(requests):
        _thread.start_new_thread(leave_with_parent, ())
        channel = Channel(replies)
        _preload(job)
        _do(job, channel, Streams(channel))
        channel.send("Ended", 0, False)
        time.sleep(60)  # Stay, so that the parent can still find what the code started.


def _serve_by_forking(requests: BinaryIO, replies: int, folder: str) -> None:
    assert sys.platform != "win32"
    import signal

    _adopt_orphans()
    # Each page that a forked child touches costs it a fault, so what can be is made ready here.
    channel, parent, child = Channel(replies), os.getppid(), 0
    streams, set_handler = Streams(channel), sys.modules["_signal"].signal
    alarm, default_handler = int(signal.SIGALRM), sys.modules["_signal"].SIG_DFL
    gc.freeze()

    def end_child() -> None:
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)

    def end_child_if_abandoned(*_: Any) -> None:
        if child and os.getppid() != parent:
            end_child()

    signal.signal(signal.SIGALRM, end_child_if_abandoned)
    try:
        while job := receive(requests):
            _preload(job)
            child = os.fork()
            if child == 0:
                try:
                    os.setpgid(0, 0)
                    set_handler(alarm, default_handler)
                    os.close(requests.fileno())
                    channel.take_over()
                    _do(job, channel, streams)
                finally:
                    os._exit(0)
            signal.setitimer(signal.ITIMER_REAL, 0.25, 0.25)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            signal.setitimer(signal.ITIMER_REAL, 0)
            end_child()
            channel.send("Ended", status, _left_nothing_behind())
    finally:
        _reap()
        _remove(folder)  # A kernel that was killed cannot do it.


def _remove(folder: str) -> None:
    import shutil

    shutil.rmtree(folder, ignore_errors=True)


def _preload(job: Job) -> None:
    """A package that the contract needs is loaded off the program's clock."""
    text = job.get("source") or job.get("head") or "".join(job.get("files", {}).values())
    for name in (*job["needs"], *(name for name in _COMMON_MODULES if name in text)):
        if name not in sys.modules:
            with suppress(Exception):  # The program will meet the same error, and tell of it.
                __import__(name)
            gc.freeze()


def _adopt_orphans() -> None:
    """On Linux, processes that the code detaches become ours, so they can be found and ended."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _reap() -> bool:
    """Collect ended children, and say whether none is left."""
    assert sys.platform != "win32"
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return True
    return False


def _left_nothing_behind() -> bool:
    try:
        if os.path.exists("program"):
            _remove("program")
        return _reap() and not (os.listdir() or os.fstat(1).st_size or os.fstat(2).st_size)
    except OSError:
        return False
