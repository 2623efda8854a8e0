"""Threads and asyncio tasks. Each is a lane on the timeline."""

import sys
import threading
from collections.abc import Iterator
from types import FrameType
from typing import Any

from failuremap.debugger.recording.libraries import is_library_file

_POOLS = ("concurrent.futures.thread", "multiprocessing.pool")


def current_lane() -> str:
    asyncio: Any = sys.modules.get("asyncio")
    is_running = hasattr(asyncio, "current_task") and asyncio._get_running_loop()
    if is_running and (task := asyncio.current_task()):
        return str(task.get_name())
    return thread_name(threading.get_ident())


def thread_name(ident: int) -> str:
    """`current_thread` would register a thread that C code has started."""
    thread = vars(threading)["_active"].get(ident)
    return str(thread.name) if thread else f"thread {ident}"


def threads_at_work(*, with_pools: bool) -> Iterator[str]:
    """Other threads that are in the program's own code, or wait in a pool to run it."""
    for ident, innermost in sys._current_frames().items():
        frame: FrameType | None = innermost
        while frame and ident != threading.get_ident():
            file = frame.f_code.co_filename
            is_own = not is_library_file(file) and not file.startswith("<")
            if is_own or (with_pools and frame.f_globals.get("__name__") in _POOLS):
                yield thread_name(ident)
                break
            frame = frame.f_back
