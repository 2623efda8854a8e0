"""Work that makes no calls: loops, and the comparisons inside `min`, `sorted` or `in`."""

import logging
import sys

import pytest
from scheduler import Job, Scheduler


def lines_run(action, *arguments):
    lines, before = 0, sys.gettrace()

    def count(frame, event, value):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        action(*arguments)
    finally:
        sys.settrace(before)
    return lines


@pytest.fixture(autouse=True)
def no_log(caplog):
    caplog.set_level(logging.WARNING, logger="scheduler")


class Number(int):
    """Comparing it runs a line, and so is counted."""

    __hash__ = int.__hash__

    def __eq__(self, other):
        return int.__eq__(self, other)

    def __lt__(self, other):
        return int.__lt__(self, other)

    def __gt__(self, other):
        return int.__gt__(self, other)

    def __add__(self, other):
        return Number(int(self) + int(other))

    __radd__ = __add__


def scattered(number):
    return Number(1 + number * 7_919 % 1_009)


def many_priorities_wait(night, size):
    for number in range(size):
        night.add(Job(f"j{number}", "db", 1, priority=scattered(number)))


def each_is_moved_and_half_are_cancelled(night, size):
    for number in range(size):
        night.add(Job(f"j{number}", "db", 1, priority=Number(5)))
    for number in range(size):
        night.prioritise(f"j{number}", Number(4))
    for number in range(size - 1, 0, -2):
        night.cancel(f"j{number}")


def a_chain(night, size):
    for number in range(size):
        night.add(Job(f"j{number}", "db", 1, after=(f"j{number - 1}",) * bool(number)))


def all_wait_for_one_and_for_one_of_their_own(night, size):
    night.add(Job("first", "db", 1, priority=9))
    for number in range(size // 2):
        night.add(Job(f"j{number}", "db", 1))
        night.add(Job(f"k{number}", "db", 1, after=("first", f"j{number}")))


@pytest.mark.parametrize(
    "shape",
    [
        many_priorities_wait,
        each_is_moved_and_half_are_cancelled,
        a_chain,
        all_wait_for_one_and_for_one_of_their_own,
    ],
)
def test_twenty_times_the_jobs_take_at_most_fifty_times_the_lines(shape):
    def play(size):
        night = Scheduler()
        night.resize("db", 0)
        shape(night, size)
        night.resize("db", 1)
        night.finish()

    assert lines_run(play, 320) < 50 * lines_run(play, 16)


def test_a_timer_goes_off_without_a_look_at_all_the_others():
    def running(size):
        night = Scheduler()
        night.resize("db", size)
        for number in range(size):
            night.add(Job(f"j{number}", "db", scattered(number)))
        return night

    assert lines_run(running(400).finish) < 50 * lines_run(running(20).finish)


def test_a_job_costs_no_more_for_all_that_waits_elsewhere_or_is_over():
    def crowded(size):
        night = Scheduler()
        night.resize("db", 1)
        for number in range(size):
            night.resize(f"p{number}", 0)
            night.add(Job(f"waits {number}", f"p{number}", 1))
            night.add(Job(f"follows {number}", "db", 1, after=(f"waits {number}",)))
            night.add(Job(f"over {number}", "db", 1))
        night.finish()
        return night

    def go_on(night):
        night.add(Job("a", "db", 2))
        night.add(Job("b", "db", 1, after=("a",)))
        night.add(Job("c", "db", 1))
        night.prioritise("c", 1)
        night.cancel("c")
        night.finish()

    assert lines_run(go_on, crowded(200)) < 2 * lines_run(go_on, crowded(3))


def test_a_timer_is_set_without_a_look_at_all_the_others():
    def start(size):
        night = Scheduler()
        night.resize("db", size)
        for number in range(size):
            night.add(Job(f"j{number}", "db", scattered(number)))

    assert lines_run(start, 320) < 50 * lines_run(start, 16)
