"""Keep every core busy with jobs. Threads suffice, since the work happens in child processes.

A browser has no threads, so there the jobs take turns.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Semaphore
from typing import TypeVar

from failuremap.core.backend import backend

Item = TypeVar("Item")
Answer = TypeVar("Answer")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

# Items may be large, so few are read ahead. Answers are small, so many may wait behind a slow job.
_MOST_QUEUED = 32
_MOST_WAITING = 10_000

# One event for each `in_parallel` that the present work runs under.
_abandoned: ContextVar[tuple[Event, ...]] = ContextVar("abandoned", default=())


def stop_if_abandoned() -> None:
    """Ctrl-C reaches only the main thread, so a job that takes long must ask."""
    if any(event.is_set() for event in _abandoned.get()):
        raise CancelledError


def in_parallel(work: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
    """Like `map`, in order, reading `items` only a little ahead."""
    if not backend().has_threads:
        yield from map(work, items)
        return
    workers = CORES + 1
    room = Semaphore(workers + _MOST_QUEUED)
    waiting: deque[Future[Answer]] = deque()
    with _threads(workers) as executor:
        for item in items:
            room.acquire()
            waiting.append(executor.submit(work, item))
            waiting[-1].add_done_callback(lambda _: room.release())
            while waiting and (len(waiting) >= _MOST_WAITING or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def in_background(work: Callable[[], object]) -> Iterator[None]:
    """Do `work` on another core during the block, and wait for it at the end."""
    if not backend().has_threads:
        yield
        work()
        return
    with _threads(1) as executor:
        done = executor.submit(work)
        yield
        done.result()


@contextmanager
def _threads(count: int) -> Iterator[ThreadPoolExecutor]:
    abandoned = Event()
    executor = ThreadPoolExecutor(
        count, initializer=_abandoned.set, initargs=((*_abandoned.get(), abandoned),)
    )
    try:
        yield executor
    finally:
        abandoned.set()
        executor.shutdown(wait=False, cancel_futures=True)
