"""Keep every core busy with jobs. Threads suffice, since the work happens in child processes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextvars import ContextVar
from threading import Event, Semaphore
from typing import TypeVar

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
    workers, abandoned = CORES + 1, Event()
    executor = ThreadPoolExecutor(
        workers, initializer=_abandoned.set, initargs=((*_abandoned.get(), abandoned),)
    )
    room = Semaphore(workers + _MOST_QUEUED)
    waiting: deque[Future[Answer]] = deque()
    try:
        for item in items:
            room.acquire()
            waiting.append(executor.submit(work, item))
            waiting[-1].add_done_callback(lambda _: room.release())
            while waiting and (len(waiting) >= _MOST_WAITING or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        abandoned.set()
        executor.shutdown(wait=False, cancel_futures=True)
