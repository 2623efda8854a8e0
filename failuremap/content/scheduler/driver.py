"""Gives a new scheduler the commands of a case, within a budget of calls, and lists its runs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from failuremap.driving import TooSlow, counted, operations

# Counting calls makes a case several times dearer, and a small case says nothing about growth.
MOST_UNCOUNTED = 100


def observe(program: Any, commands: list[list[Any]]) -> list[list[Any]]:
    leave_a_night_unfinished(program)
    each = [(minute, verb, spelt_out(names), rest) for minute, verb, names, *rest in commands]
    size = sum(len(names) for _, _, names, _ in each)
    if size <= MOST_UNCOUNTED:
        night = play(program, each, with_mistakes=True)
    else:
        added = [(names, options(rest)) for _, verb, names, rest in each if verb == "add"]
        tries = sum(len(names) * given.get("tries", 1) for names, given in added)
        each = [(at, verb, list(map(counted, names)), rest) for at, verb, names, rest in each]
        try:
            with unlogged(), operations(5_000 + 250 * size + 750 * tries):
                night = play(program, each, with_mistakes=False)
        except TooSlow as error:  # The line on which the budget ran out is a matter of chance.
            raise TooSlow(*error.args) from None
    runs = sorted(night.runs, key=lambda run: (run.start, run.pool, run.worker))
    return [[str(r.name), str(r.pool), r.worker, r.start, r.end, r.outcome] for r in runs]


def play(program: Any, commands: list[Any], with_mistakes: bool) -> Any:
    night = program.Scheduler()
    for number, (minute, verb, names, rest) in enumerate(commands):
        night.advance(minute)
        given = options(rest)
        if with_mistakes and verb == "add" and number >= len(commands) // 2:
            make_mistakes(program, night, minute, program.Job(names[0], rest[0], 1, **given))
            with_mistakes = False
        for name in names:
            if verb == "add":
                night.add(program.Job(name, rest[0], rest[1], **given))
            else:
                getattr(night, verb)(name, *rest)
    night.finish()
    return night


def leave_a_night_unfinished(program: Any) -> None:
    """Whatever schedulers wrongly share then shows in the next one."""
    with unlogged():
        other = program.Scheduler()
        other.resize("db", 1)
        for name in ("dump", "load"):
            other.add(program.Job(name, "db", 3))
        other.advance(1)


@contextmanager
def unlogged() -> Iterator[None]:
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def make_mistakes(program: Any, night: Any, minute: int, job: Any) -> None:
    """`job` is about to be added, so any trace of these commands shows. No name has a `*`."""
    name, pool, make = job.name, job.pool, program.Job
    mistakes: list[tuple[Any, ...]] = [
        ("a job that takes no time", night.add, make(name, pool, 0)),
        ("a limit of 0", night.add, make(name, pool, 1, limit=0)),
        ("a job with no tries", night.add, make(name, pool, 1, tries=0)),
        ("a job for an unknown pool", night.add, make(name, "*", 1)),
        ("a job after an unknown one", night.add, make(name, pool, 1, after=(*job.after, "*"))),
        ("a new priority for an unknown job", night.prioritise, name, 0),
        ("cancelling an unknown job", night.cancel, name),
        ("a pool of -1 workers", night.resize, pool, -1),
        ("going back a minute", night.advance, minute - 1),
        *(("a name in use", night.add, make(run.name, pool, 1)) for run in night.runs[-1:]),
    ]
    for what, command, *arguments in mistakes:
        with suppress(program.SchedulerError):
            command(*arguments)
            raise AssertionError(f"{what} was not refused")


def spelt_out(names: str) -> list[str]:
    stem, _, count = names.partition("*")
    return [f"{stem}{number}" for number in range(1, int(count) + 1)] if count else [stem]


def options(rest: list[Any]) -> dict[str, Any]:
    given = rest[2] if rest[2:] else {}
    return {**given, "after": tuple(given.get("after", ()))}
