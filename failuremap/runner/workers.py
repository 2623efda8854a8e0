"""A process for each core, for work that is too much for the threads of `parallel`."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing.connection import wait
from threading import Thread
from typing import Any

from failuremap.core.errors import InputError
from failuremap.runner.parallel import CORES, Answer, Item, in_parallel

_MOST_WORKERS = 61  # Windows allows no more.


def in_workers(work: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
    """Like `in_parallel`, but all is pickled. The workers end with the loop, or this process."""
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(CORES, _MOST_WORKERS), context, _attach, (theirs,))
    with theirs, pool, ours:
        try:
            yield from in_parallel(lambda item: pool.submit(work, item).result(), items)
        except BrokenProcessPool:
            raise InputError("A worker process was killed. Did the memory run out?") from None


def _attach(parent: Any) -> None:
    def end_with_parent() -> None:
        wait([parent])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    Thread(target=end_with_parent, daemon=True).start()
