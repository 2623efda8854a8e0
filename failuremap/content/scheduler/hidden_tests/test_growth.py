"""The work grows about in step with the night, whatever its shape. Calls are counted, not time."""

import gc
import logging
import sys

import pytest
from scheduler import Job, Scheduler

from failuremap.driving import operations


def one_waits_for_all(night, names):
    night.resize("db", 4)
    for name in names:
        night.add(Job(name, "db", 1))
    night.add(Job("last", "db", 1, after=tuple(names)))


def each_has_its_follower(night, names):
    night.resize("db", 2)
    for name in names[::2]:
        night.add(Job(name, "db", 1))
        night.add(Job(f"after {name}", "db", 1, after=(name,)))


def each_is_moved_to_the_front(night, names):
    night.resize("db", 0)
    for number, name in enumerate(names):
        night.add(Job(name, "db", 1, priority=number))
    for number, name in enumerate(names):
        night.prioritise(name, -number)
    for name in names[::2]:
        night.cancel(name)
    night.resize("db", 1)


def all_run_at_once_and_half_are_cancelled(night, names):
    night.resize("db", len(names))
    for number, name in enumerate(names):
        night.add(Job(name, "db", 1_000 + number % 2, limit=5_000))
    for name in names[::2]:
        night.cancel(name)


def play(shape, size):
    night = Scheduler()
    shape(night, [f"j{number}" for number in range(size)])
    night.finish()
    assert len(night.runs) >= size // 2


def calls_of(shape, size):
    events, before = [], sys.getprofile()
    sys.setprofile(lambda frame, event, value: events.append(event))
    try:
        play(shape, size)
    finally:
        sys.setprofile(before)
    return events.count("call") + events.count("c_call")


@pytest.mark.parametrize(
    "shape",
    [
        one_waits_for_all,
        each_has_its_follower,
        each_is_moved_to_the_front,
        all_run_at_once_and_half_are_cancelled,
    ],
)
def test_twenty_times_the_jobs_take_at_most_fifty_times_the_calls(shape, caplog):
    caplog.set_level(logging.WARNING, logger="scheduler")
    with operations(50 * calls_of(shape, 24)):
        play(shape, 480)


def test_the_queue_does_not_grow_while_the_same_jobs_wait(caplog):
    caplog.set_level(logging.WARNING, logger="scheduler")
    night = Scheduler()
    night.resize("db", 0)
    for name in "abcde":
        night.add(Job(name, "db", 1))
    gc.collect()
    before = len(gc.get_objects())
    for priority in [*range(6, 406), *[406] * 400]:
        for name in "abcde":
            night.prioritise(name, priority)
    gc.collect()
    assert len(gc.get_objects()) - before < 1_200
