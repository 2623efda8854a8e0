"""Nights that are mixed, or have many limits, many workers, much resizing or a long queue."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.awkward import Bound, pick

Commands = list[list[Any]]

MOST_COMMANDS, MOST_IN_A_BATCH, MOST_WORKERS, MOST_TRIES, LARGEST = 30, 100, 8, 4, 1_000_000

_NAMES = ("dump", "load", "mail", "sync", "index", "vacuum", "upload", "report", "backup")
_RANGES = {
    "priority": (-LARGEST, LARGEST),
    "limit": (1, LARGEST),
    "tries": (1, MOST_TRIES),
    "fails": (0, LARGEST),
}


def _spelt_out(names: str) -> list[str]:
    stem, _, count = names.partition("*")
    return [f"{stem}{number}" for number in range(1, int(count) + 1)] if count else [stem]


def _most_tries(commands: Commands) -> int:
    return max((c[5].get("tries", 1) for c in commands if c[5:]), default=1)


BOUNDS = [
    Bound("the commands", len, most=MOST_COMMANDS),
    Bound("a batch", lambda cs: max(len(_spelt_out(c[2])) for c in cs), most=MOST_IN_A_BATCH),
    Bound("the workers", lambda cs: max(c[3] for c in cs if c[1] == "resize"), most=MOST_WORKERS),
    Bound("the tries", _most_tries, most=MOST_TRIES),
    Bound("a minute", lambda commands: commands[-1][0], most=LARGEST),
]


def generate(rng: Random) -> tuple[Commands]:
    (sort,) = rng.choices([_mixed, _limited, _crowded, _resized, _queued], [12, 9, 5, 12, 5])
    return (sort(rng),)


def _mixed(rng: Random) -> Commands:
    pools = ["db", pick(rng, ("web", awkward.spoil(rng, "db", "*")))][: rng.randint(1, 2)]
    commands: Commands = [[0, "resize", pool, rng.randint(0, 3)] for pool in pools]
    jobs: list[str] = []
    minute, count = 0, pick(rng, (4, 6, 6, 8, 8, 12, 14, MOST_COMMANDS, MOST_COMMANDS))
    while len(commands) < count:
        minute += pick(rng, (0, 0, 0, 1, 2, 5))
        verb = pick(rng, ("add", "add", "add", "prioritise", "cancel", "resize")) if jobs else "add"
        if verb == "add":
            name = pick(rng, _NAMES) + str(len(jobs))
            name = awkward.spoil(rng, name, "*") if rng.random() < 0.1 else name
            takes = rng.randint(1, 8)
            commands.append([minute, verb, name, pick(rng, pools), takes, _options(rng, jobs)])
            jobs.append(name)
        elif verb == "resize":
            commands.append([minute, verb, pick(rng, pools), rng.randint(0, 4)])
        else:
            commands.append([minute, verb, pick(rng, jobs[-4:])])
            commands[-1] += [rng.randint(-1, 9)] * (verb == "prioritise")
    if rng.random() < 0.2:
        commands[-1][0] = LARGEST
    return commands


def _options(rng: Random, jobs: list[str]) -> dict[str, Any]:
    options = {
        "priority": pick(rng, (0, 1, 5, 9, -LARGEST, LARGEST)),
        "limit": rng.randint(1, 8),
        "tries": rng.randint(2, MOST_TRIES),
        "fails": rng.randint(1, 3),
        "after": [pick(rng, jobs) for _ in range(rng.randint(1, 2)) if jobs],
    }
    return {name: value for name, value in options.items() if rng.random() < 0.3}


def _limited(rng: Random) -> Commands:
    """Many timers are set and never needed, while the clock runs and while it stands."""
    count, takes = rng.randint(10, 16), rng.randint(1, 4)
    options = pick(rng, ({"limit": 600}, {"limit": 600}, {"limit": 90, "tries": 2, "fails": 1}))
    if rng.random() < 0.25:
        takes, options = 500, {"limit": takes}
    commands: Commands = [
        [0, "resize", "db", rng.randint(1, 3)],
        [0, "add", "backup", "db", rng.randint(1, 70), {"tries": 2, "fails": rng.randint(0, 1)}],
        [0, "add", f"load*{count}", "db", takes, dict(options)],
    ]
    minute = 0
    for later in rng.sample(["mail", "sync", f"load*{count}"], rng.randint(0, 2)):
        minute += rng.randint(10, 60)
        is_new = "*" not in later
        commands.append([minute, "add", later, "db", 3] if is_new else [minute, "cancel", later])
    return commands


def _crowded(rng: Random) -> Commands:
    """Short jobs are cancelled among long ones, whose ends decide where the next jobs run."""
    batch = f"page*{rng.randint(10, 11)}"
    return [
        [0, "resize", "db", MOST_WORKERS],
        *([0, "add", name, "db", rng.randint(20, 60)] for name in _NAMES[: MOST_WORKERS - 1]),
        [0, "add", batch, "db", rng.randint(1, 9), {"limit": rng.randint(10, 40)}],
        [0, "cancel", batch],
        [1, "add", f"copy*{MOST_WORKERS}", "db", 50],
    ]


def _resized(rng: Random) -> Commands:
    size = pick(rng, (2, 3, 3, 4, 5, MOST_WORKERS))
    commands: Commands = [[0, "resize", "db", size]]
    commands += [[0, "add", name, "db", rng.randint(2, 14)] for name in _NAMES[:size]]
    commands.append([0, "add", f"page*{rng.randint(2, 6)}", "db", rng.randint(2, 6)])
    minute = 0
    for _ in range(rng.randint(2, 6)):
        minute += rng.randint(0, 3)
        size = min(max(size + pick(rng, (-1, -1, -1, -2, 0, 1, 3)), 0), MOST_WORKERS)
        commands.append([minute, "resize", "db", size])
    return commands


def _queued(rng: Random) -> Commands:
    """A long queue that is reordered again and again. Only its head is run, to be brief."""
    count, rounds = pick(rng, ((MOST_IN_A_BATCH, 5), (50, 7), (40, 8), (25, 11), (25, 12)))
    commands: Commands = [[0, "resize", "web", 1], [0, "add", f"mail*{count}", "web", 20]]
    commands.append([0, "add", "alert*2", "web", 5, {"priority": pick(rng, (-15, -15, 4))}])
    priorities = pick(rng, (range(4, -9, -1), range(6, 19), (4, 6) * 6, (4,) * 12))
    commands += [[at, "prioritise", f"mail*{count}", priorities[at]] for at in range(rounds)]
    return [*commands, [15, "prioritise", f"mail{count}", -20], [55, "resize", "web", 0]]


def validate(commands: Any) -> str | None:
    if type(commands) is not list or len(commands) > MOST_COMMANDS:
        return f"Give a list of at most {MOST_COMMANDS} commands."
    pools: set[str] = set()
    jobs: set[str] = set()
    minute = 0
    for number, command in enumerate(commands, 1):
        if type(command) is not list or len(command) < 3 or type(command[2]) is not str:
            return f"Command {number} must be a list: a minute, a verb, a name, and the rest."
        if not _within(command[0], minute, LARGEST):
            return f"Command {number} needs a minute from {minute} to {LARGEST:,}."
        minute = command[0]
        if objection := _objection(command[1], command[2], command[3:], pools, jobs):
            return f"Command {number}: {objection}"
    return None


def _objection(verb: Any, name: str, rest: list[Any], pools: set[str], jobs: set[str]) -> str:
    if verb == "resize":
        pools.add(name)
        is_sound = "*" not in name and len(rest) == 1 and _within(rest[0], 0, MOST_WORKERS)
        return "" if is_sound else f"resize takes a pool and 0 to {MOST_WORKERS} workers."
    if not re.fullmatch(r"[^*]*(\*([1-9][0-9]?|100))?", name):
        return f"after * comes a count from 1 to {MOST_IN_A_BATCH}."
    names = _spelt_out(name)
    if verb == "add":
        if not jobs.isdisjoint(names):
            return "there is already a job of that name."
        objection = _objection_to_job(rest, pools, jobs)
        jobs.update(names)
        return objection
    if verb not in ("cancel", "prioritise"):
        return "the verbs are resize, add, prioritise and cancel."
    if not jobs.issuperset(names):
        return "that job has not been added."
    if verb == "cancel":
        return "cancel takes only a job." if rest else ""
    is_sound = len(rest) == 1 and _within(rest[0], *_RANGES["priority"])
    return "" if is_sound else "prioritise takes a job and a whole number."


def _objection_to_job(rest: list[Any], pools: set[str], jobs: set[str]) -> str:
    pool, takes, options = rest if len(rest) == 3 else [*rest, {}]
    if pool not in pools:
        return "make the pool first, with resize."
    if not _within(takes, 1, LARGEST):
        return f"a job takes 1 to {LARGEST:,} minutes."
    for name, value in options.items():
        if name == "after":
            if type(value) is not list or len(value) > MOST_COMMANDS or not jobs.issuperset(value):
                return "after is a short list of earlier jobs, each by its own name."
        elif name not in _RANGES:
            return f"the options are {', '.join(_RANGES)} and after."
        elif not _within(value, *_RANGES[name]):
            return "{} is a whole number from {:,} to {:,}.".format(name, *_RANGES[name])
    return ""


def _within(number: Any, least: int, most: int) -> bool:
    return type(number) is int and least <= number <= most


def simpler(commands: Commands) -> Iterator[tuple[Commands]]:
    """A batch is named in several commands, which must shrink together."""
    for batch in dict.fromkeys(command[2] for command in commands if "*" in command[2]):
        stem, _, count = batch.partition("*")
        for fewer in (int(count) // 2, int(count) - 1):
            smaller = f"{stem}*{fewer}"
            yield ([[smaller if part == batch else part for part in one] for one in commands],)
