"""Mixed nights, and nights that press on one part: needs, timers, workers or the queue."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.awkward import Bound, pick

Commands = list[list[Any]]

MOST_COMMANDS, MOST_IN_A_BATCH, MOST_WORKERS, MOST_TRIES, LARGEST = 30, 100, 8, 4, 1_000_000

_NAMES = ("dump", "load", "mail", "sync", "index", "vacuum", "upload", "report", "backup")
# How many jobs wait, and the priorities that they are given in turn.
_QUEUES = (
    (60, [5] * 8),
    (MOST_IN_A_BATCH, [5] * 25),
    (30, [0] * 13),
    (25, [-1] * 15),
    (24, [LARGEST] * 16),
    (30, [4, 6, 4] + [7] * 12),
)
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
    shares = {
        _mixed: 20,
        _tangled: 22,
        _staggered: 28,
        _trickling: 20,
        _resized: 12,
        _shuffled: 7,
        _tiered: 6,
        _limited: 6,
        _crowded: 3,
    }
    (sort,) = rng.choices(list(shares), list(shares.values()))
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


def _tangled(rng: Random) -> Commands:
    """Jobs wait for overlapping groups of others, which end in any order, and not always well."""
    needs, count = list(_NAMES[: rng.randint(5, 8)]), rng.randint(7, 10)
    commands: Commands = [[0, "resize", "db", MOST_WORKERS], [0, "resize", "web", 2]]
    lengths = [rng.randint(1, 30) for _ in needs]
    if rng.random() < 0.6:  # Those in the middle end first, and leave gaps on both sides.
        lengths = [rng.randint(29, 34), *sorted(lengths[2:], reverse=True), 31]
    for name, takes in zip(needs, lengths, strict=True):
        options = pick(rng, ({},) * 30 + ({"fails": 1}, {"fails": 1, "tries": 2}))
        commands.append([0, "add", name, "db", takes, dict(options)])
    minute = 0
    for number in range(count):
        minute += pick(rng, (0, 0, 0, 0, 0, 3))
        after = [name for name in needs if rng.random() < 0.85]
        after = rng.sample(after, len(after)) + after[: pick(rng, (0, 0, 0, 1))]
        commands.append([minute, "add", f"page{number}", "web", 1, {"after": after}])
        if rng.random() < 0.15:
            needs.append(f"page{number}")
        if rng.random() < 0.15:
            name = pick(rng, (f"page{number}", pick(rng, needs)))
            changes: Commands = [[minute, "cancel", name], [minute, "prioritise", name, 0]]
            commands.append(pick(rng, changes))
    return commands


def _staggered(rng: Random) -> Commands:
    """Runs of a few lengths overlap, and many are cut short, by a limit or by hand."""
    size, long, tick = rng.randint(4, 8), rng.randint(19, 24), rng.randint(4, 6)
    others, ticks = _NAMES[1 : size - 2], pick(rng, (1, 1, 1, 3))
    commands: Commands = [[0, "resize", "db", size], [0, "resize", "web", 1]]
    if rng.random() < 0.4:
        commands += [[0, "resize", "aux", 1], [0, "add", "watch", "aux", long - 3]]
    takes, limit = pick(rng, ((long, 99), (long, long), (tick, long)))
    commands.append([0, "add", "dump", "db", takes, {"limit": limit}])
    commands += [[0, "add", name, "db", long + n % 4 + 1] for n, name in enumerate(others)]
    commands.append([0, "add", f"tick*{ticks}", "web", tick])
    for number in range(1, ticks + 1):
        options = {"after": [f"tick{number}"], "limit": long}
        commands.append([0, "add", f"copy{number}", "db", pick(rng, (long, 30, 30, 9)), options])
    after = {"after": [pick(rng, others[:2])]}
    commands.append([0, "add", f"tidy*{rng.randint(3, 7)}", "db", rng.randint(1, 4), after])
    commands += [[tick, "cancel", "dump"], [tick, "add", "scan", "db", 30, {"limit": long}]]
    if rng.random() < 0.85:
        sizes: Commands = [["resize", "db", new] for new in (1, MOST_WORKERS, MOST_WORKERS)]
        later: list[Any] = pick(rng, (*sizes, ["add", "late*2", "db", 9], ["cancel", "load"]))
        commands.append([long + rng.randint(2, tick), *later])
    return commands


def _trickling(rng: Random) -> Commands:
    """Jobs of all lengths come one by one, and most have the same limit, which some reach."""
    commands: Commands = [[0, "resize", "db", rng.randint(4, 6)]]
    minute, limit = 0, rng.randint(9, 11)
    for number in range(1, MOST_COMMANDS):
        minute += rng.randint(0, 3)
        takes = pick(rng, (1, 2, 4, 7, 9) * 3 + (40,))
        options = {"limit": limit} if rng.random() < 0.85 else {}
        commands.append([minute, "add", f"copy{number}", "db", takes, options])
    return commands


def _shuffled(rng: Random) -> Commands:
    """A queue is reordered, thinned and drawn from, and tries that fail come back into it."""
    count = rng.randint(6, 12)
    options = pick(rng, ({}, {"tries": 2, "fails": 1}, {"tries": MOST_TRIES, "fails": 3}))
    commands: Commands = [[0, "resize", "web", 1], [0, "add", f"mail*{count}", "web", 2]]
    commands.append([0, "add", "alert*2", "web", 1, dict(options)])
    minute = 0
    for _ in range(rng.randint(8, 16)):
        minute += pick(rng, (0, 0, 0, 1, 2))
        number = rng.randint(1, count)
        name = pick(rng, (f"mail{number}", f"mail*{number}", f"mail*{number}", "alert*2"))
        if "*" not in name and rng.random() < 0.4:
            commands.append([minute, "cancel", name])
        else:
            commands.append([minute, "prioritise", name, pick(rng, (-2, -1, 0, 5, 5, 6))])
    return commands


def _tiered(rng: Random) -> Commands:
    """Ever smaller and more urgent batches wait for a worker, and many are called off."""
    sizes = pick(rng, ((16, 7, 3, 1, 1), (16, 7, 3, 1, 1), (9,), (7, 3)))
    batches = [f"{name}*{size}" for name, size in zip(_NAMES, sizes, strict=False)]
    dropped = pick(rng, ([], batches[:2], [f"dump*{sizes[0] - 1}", *batches[1:2]], batches[:2]))
    return [
        [0, "resize", "db", 0],
        *([0, "add", batch, "db", 1, {"priority": -n}] for n, batch in enumerate(batches)),
        *([1, "cancel", batch] for batch in dropped),
        [2, "resize", "db", 2],
        [3, "add", "last", "db", 1],
    ]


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


def set_pieces() -> list[tuple[Commands]]:
    """Most of these are large and dear, so there are few of them."""
    queues = [_queue(*queue) for queue in _QUEUES]
    emptied = _trickling(Random(20))  # Every pending limit is called off, and then another is set.
    resized = _staggered(Random(4))  # The pool is resized late in the night.
    nights = [_chained(), _flooded(), _wavering(), _to_and_fro(), emptied, resized, *queues]
    return [(commands,) for commands in nights]


def _queue(count: int, priorities: list[int]) -> Commands:
    """Only the head of the queue is run, to be brief."""
    return [
        [0, "resize", "web", 1],
        [0, "add", f"mail*{count}", "web", 20],
        [0, "add", "alert*2", "web", 5, {"priority": 4}],
        *([at, "prioritise", f"mail*{count}", new] for at, new in enumerate(priorities)),
        [30, "prioritise", f"mail{count}", -20],
        [95, "resize", "web", 0],
    ]


def _wavering() -> Commands:
    """Waiting jobs get one priority after another, and some come back to one that they had."""
    changes = [(1, 4), (2, 3), (3, 2), (1, 5), (2, 9), (2, 3), (3, 5)]
    return [
        [0, "resize", "db", 0],
        [0, "add", "mail*3", "db", 5],
        *([1, "prioritise", f"mail{number}", priority] for number, priority in changes),
        [2, "resize", "db", 1],
    ]


def _to_and_fro() -> Commands:
    """Batches swing between two priorities, before and after most of the queue is run."""
    commands: Commands = [[0, "resize", "db", 0]]
    for name, priority in zip(_NAMES, (9, 5, 0, 0, 0, 0, 0), strict=False):
        commands.append([0, "add", f"{name}*50", "db", 1, {"priority": priority}])
    commands += [[0, "prioritise", "load*50", priority] for priority in (4, 5) * 4]
    commands += [[0, "resize", "db", 5], [49, "resize", "db", 0]]
    return commands + [[50, "prioritise", "dump*50", priority] for priority in (8, 9) * 6]


def _chained() -> Commands:
    """Each job waits for the one before it and for all of the first ten."""
    commands: Commands = [[0, "resize", "db", 2], [0, "add", "step*10", "db", LARGEST]]
    for number in range(10, 35):
        after = [f"step{n}" for n in (number, *range(1, 11))]
        commands.append([0, "add", f"step{number + 1}", "db", 1, {"after": after}])
    return [*commands, [0, "add", "mail*70", "db", 1, {"after": ["step35", "step1"]}]]


def _flooded() -> Commands:
    """Enough jobs to show work that is done for each of them at each start or end."""
    commands: Commands = [[0, "resize", "db", MOST_WORKERS], [0, "add", "first", "db", 9]]
    for number, name in enumerate(_NAMES[:5]):
        options = {"priority": -number, "after": ["first"] * (number % 2)}
        commands.append([0, "add", f"{name}*{MOST_IN_A_BATCH}", "db", 2 + number, options])
    return [*commands, [1, "cancel", "load*30"], [1, "cancel", "mail*30"]]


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
