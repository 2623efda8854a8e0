"""Nights that are larger than the generated ones, and what a caller sees while one goes on."""

import logging
from random import Random

import pytest
from scheduler import Job, Scheduler, summary, timeline

from failuremap.driving import operations


def night_of(workers, *jobs):
    night = Scheduler()
    night.resize("db", workers)
    for job in jobs:
        night.add(job)
    return night


def starts(night):
    night.finish()
    return {run.name: run.start for run in night.runs}


@pytest.mark.parametrize("seed", range(3))
def test_each_job_starts_when_the_last_of_its_needs_ends(seed):
    rng, jobs, ends = Random(seed), [], {}
    for number in range(150):
        after = tuple(
            rng.sample(list(ends)[:12] + list(ends)[12:][-3:], min(number, rng.randrange(7)))
        )
        jobs.append(Job(f"job{number}", "db", rng.randint(1, 40), after=after))
        ends[jobs[-1].name] = max(map(ends.get, after), default=0) + jobs[-1].takes
    night = night_of(150, *jobs)
    assert starts(night) == {job.name: ends[job.name] - job.takes for job in jobs}
    assert len(night.runs) == len(jobs)


def test_a_failure_strands_exactly_what_needs_it(caplog):
    first = [Job("a", "db", 5), Job("b", "db", 1), Job("c", "db", 9, fails=1)]
    needs = ["ac", "abc", "bc", "ab", "c", "a"]
    night = night_of(8, *first, *(Job(f"<{one}>", "db", 1, after=tuple(one)) for one in needs))
    with caplog.at_level(logging.WARNING):
        assert starts(night) == {"a": 0, "b": 0, "c": 0, "<ab>": 5, "<a>": 5}
    assert len(caplog.records) == 4


def test_a_long_chain_needs_no_deep_stack():
    chain = [Job(f"j{n}", "db", 1, after=(f"j{n - 1}",) * bool(n)) for n in range(1_500)]
    assert starts(night_of(1, *chain))["j1499"] == 1_499
    night = night_of(1, *chain)
    night.cancel("j0")
    assert starts(night) == {"j0": 0}


@pytest.mark.parametrize("priorities", [[5], [1, 5], [9, 1, 1, 5]], ids=str)
def test_priorities_can_be_changed_again_and_again_within_the_limit(priorities):
    names = [f"j{number}" for number in range(200)]
    night = night_of(0, *(Job(name, "db", 1) for name in names))
    commands = [(name, priority) for priority in priorities * 3 for name in names]
    logging.disable()
    try:
        with operations(5_000 + 250 * (len(commands) + len(names)) + 750 * len(names)):
            for name, priority in commands:
                night.prioritise(name, priority)
            night.resize("db", 1)
            night.finish()
    finally:
        logging.disable(logging.NOTSET)
    assert [run.name for run in night.runs] == names


def test_many_runs_of_one_length_can_be_cut_short():
    jobs = [Job(f"j{n}", "db", 10, limit=10 + n % 3, tries=2, fails=n % 2) for n in range(120)]
    night = night_of(120, *jobs)
    night.advance(4)
    for job in jobs[:60]:
        night.cancel(job.name)
    night.add(Job("late", "db", 6))
    night.add(Job("later", "db", 10))
    night.finish()
    assert summary(night.runs) == "60 cancelled, 62 done, 30 failed by minute 21"
    assert night.now == 21


def test_a_night_can_be_watched_as_it_goes():
    night = night_of(1, Job("dump", "db", 30, limit=20), Job("mail", "db", 2))
    night.advance(19)
    assert (night.now, summary(night.runs)) == (19, "1 running by minute 0")
    night.advance(20)
    assert timeline(night.runs) == "db/1  dump 0-20 (timed out), mail 20-"
    night.finish()
    assert night.now == 22
    night.add(Job("again", "db", 2, after=("mail", "mail")))
    assert starts(night) == {"dump": 0, "mail": 20, "again": 22}


def test_a_stranded_job_is_reported_after_other_needs_have_been_met(caplog):
    first = [Job("a", "db", 5, fails=1), Job("b", "db", 2), Job("c", "db", 9)]
    waiting = [Job("x", "db", 1, after=("a", "c")), Job("y", "db", 1, after=("a", "b", "c"))]
    with caplog.at_level(logging.WARNING):
        night_of(4, *first, *waiting).finish()
    assert sorted(caplog.messages) == [f"5: {name} will not run without a" for name in "xy"]
