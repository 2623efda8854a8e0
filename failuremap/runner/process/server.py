"""The helper process. With `fork` it stays warm and forks for each job; without, it does one."""

import gc
import os
import sys
from contextlib import suppress
from typing import Any, BinaryIO

from failuremap.runner.child.jobs import JOBS, Job
from failuremap.runner.child.streams import Streams
from failuremap.runner.child.wire import Channel, pack, receive
from failuremap.runner.process.confined import explain_refusals
from failuremap.runner.process.preloading import preload

if sys.platform != "win32":
    import resource

_LARGEST_FILE = 64 * 2**20
_PR_SET_CHILD_SUBREAPER = 36
_SECONDS_AS_A_SPARE = 300.0


def main() -> None:
    mode, folder, confined, reports, *modules = sys.argv[1:]
    del sys.argv[2:]
    if confined:
        explain_refusals()
    requests, replies = os.fdopen(os.dup(0), "rb", buffering=0), os.dup(1)
    binary = getattr(os, "O_BINARY", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for descriptor in (1, 2):
        flags = os.O_RDWR | os.O_CREAT | os.O_APPEND | binary
        file = os.open(os.path.join(folder, str(descriptor)), flags)
        os.dup2(file, descriptor)
        os.close(file)
    if mode == "fork":
        _serve_by_forking(requests, replies, int(reports))
    else:
        _serve_in_place(requests, replies, modules)


def _do(job: Job, channel: Channel, streams: Streams) -> None:
    try:
        doing = "its limits could not be set"
        _limit_resources(job["memory"])
        for name in job["needs"]:
            doing = f"{name} could not be loaded"
            __import__(name)
    except Exception as error:
        channel.send("Unavailable", f"{doing}: {error}")
        return
    channel.send("Started")
    streams.install(job["output"])
    JOBS[job["kind"]](job, channel, streams)
    streams.collect_low_level_output()
    channel.send("Done")


def _limit_resources(memory: int) -> None:
    """The parent watches time and memory on every system. Only Linux enforces RLIMIT_AS."""
    if sys.platform != "win32":
        limits = {resource.RLIMIT_FSIZE: _LARGEST_FILE, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":
            limits[resource.RLIMIT_AS] = memory
        for kind, most in limits.items():
            if (ceiling := resource.getrlimit(kind)[1]) != resource.RLIM_INFINITY:
                most = min(most, ceiling)
            resource.setrlimit(kind, (most, most))


def _serve_in_place(requests: BinaryIO, replies: int, modules: list[str]) -> None:
    import _thread
    from _queue import Empty, SimpleQueue

    messages: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            while (message := receive(requests)) is not None:
                messages.put(message)
        finally:
            os._exit(1)  # The parent has gone.

    channel = Channel(replies)
    _thread.start_new_thread(listen, ())
    preload(modules)
    with suppress(Empty):
        preload(messages.get(timeout=_SECONDS_AS_A_SPARE))
        _do(messages.get(), channel, Streams(channel))
        messages.get()  # It waits to be killed, so that the parent can find what the code started.
    os._exit(1)


def _serve_by_forking(requests: BinaryIO, replies: int, reports: int) -> None:
    """Only the child reads its job, so no program is left in the memory that later ones inherit."""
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
        while (modules := receive(requests)) is not None:
            preload(modules)
            child = os.fork()
            if child == 0:
                try:
                    os.setpgid(0, 0)
                    set_handler(alarm, default_handler)
                    job = receive(requests)
                    os.close(requests.fileno())
                    os.close(reports)
                    channel.take_over()
                    _do(job, channel, streams)
                finally:
                    os._exit(0)
            signal.setitimer(signal.ITIMER_REAL, 0.25, 0.25)
            if hasattr(os, "waitid"):  # Until it is reaped, its group's number stays its own.
                os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
                end_child()
                status = os.waitpid(child, 0)[1]
            else:
                status = os.waitpid(child, 0)[1]
                end_child()
            child, status = 0, os.waitstatus_to_exitcode(status)
            signal.setitimer(signal.ITIMER_REAL, 0)
            os.write(reports, pack((status, status >= 0 and _reap() and _left_no_files())))
    finally:
        _reap()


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


def _left_no_files() -> bool:
    try:
        if os.path.exists("program"):
            import shutil

            shutil.rmtree("program", ignore_errors=True)
        return not (os.listdir() or os.fstat(1).st_size or os.fstat(2).st_size)
    except OSError:
        return False
