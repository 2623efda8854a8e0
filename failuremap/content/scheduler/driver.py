"""Gives a new scheduler the commands of a case, within a budget of calls, and lists its runs."""

from typing import Any

from failuremap.driving import TooSlow, counted, operations


def observe(program: Any, commands: list[list[Any]]) -> list[list[Any]]:
    each = [
        (minute, verb, counted(name), rest)
        for minute, verb, names, *rest in commands
        for name in spelt_out(names)
    ]
    tries = sum(options(rest).get("tries", 1) for _, verb, _, rest in each if verb == "add")
    try:
        with operations(5_000 + 250 * len(each) + 750 * tries):
            night = play(program, each)
    except TooSlow as error:  # The line on which the budget ran out is a matter of chance.
        raise TooSlow(*error.args) from None
    runs = sorted(night.runs, key=lambda run: (run.start, run.pool, run.worker))
    return [[str(r.name), str(r.pool), r.worker, r.start, r.end, r.outcome] for r in runs]


def play(program: Any, commands: list[Any]) -> Any:
    night = program.Scheduler()
    for minute, verb, name, rest in commands:
        night.advance(minute)
        if verb == "add":
            night.add(program.Job(name, rest[0], rest[1], **options(rest)))
        else:
            getattr(night, verb)(name, *rest)
    night.finish()
    return night


def spelt_out(names: str) -> list[str]:
    stem, _, count = names.partition("*")
    return [f"{stem}{number}" for number in range(1, int(count) + 1)] if count else [stem]


def options(rest: list[Any]) -> dict[str, Any]:
    given = rest[2] if rest[2:] else {}
    return {**given, "after": tuple(given.get("after", ()))}
