"""A case as calls of the package, without the driver's deliberate mistakes."""

from itertools import groupby
from textwrap import indent
from typing import Any

# As in the driver.
MOST_UNCOUNTED = 100

RUNS = """\
runs = sorted(night.runs, key=lambda r: (r.start, r.pool, r.worker))
[[r.name, r.pool, r.worker, r.start, r.end, r.outcome] for r in runs]"""


def as_python(commands: list[list[Any]]) -> str:
    minutes = [
        (minute, "\n".join(_command(*command[1:]) for command in group))
        for minute, group in groupby(commands, lambda command: command[0])
    ]
    lines = ["night = Scheduler()"]
    # Minutes in a row that have the same commands become one loop.
    for (_, code), alike in groupby(enumerate(minutes), lambda at: (at[1][0] - at[0], at[1][1])):
        first, *others = (minute for _, (minute, _) in alike)
        if others:
            lines += [f"for minute in range({first}, {others[-1] + 1}):"]
            lines += [indent(f"night.advance(minute)\n{code}", "    ")]
        else:
            lines += [*[f"night.advance({first})"] * bool(first), code]
    night = "\n".join([*lines, "night.finish()"])
    if most := _budget(commands):
        night = f"with operations({most:_}):  # Raises TooSlow.\n{indent(night, '    ')}"
        night = f"from failuremap.driving import operations\n{night}"
    return f"from scheduler import Job, Scheduler\n{night}\n{RUNS}"


def _command(verb: str, names: str, *rest: Any) -> str:
    stem, _, count = names.partition("*")
    name = repr(stem)
    if count:
        name = "f" + repr(stem.replace("{", "{{").replace("}", "}}") + "{n}")
    arguments = [name, *map(repr, rest[:2])]
    for option, value in (rest[2] if rest[2:] else {}).items():
        arguments.append(f"{option}={tuple(value) if option == 'after' else value}")
    listed = ", ".join(arguments)
    call = f"night.add(Job({listed}))" if verb == "add" else f"night.{verb}({listed})"
    return f"for n in range(1, {int(count) + 1}):\n    {call}" if count else call


def _budget(commands: list[list[Any]]) -> int:
    size = tries = 0
    for _, verb, names, *rest in commands:
        count = int(names.partition("*")[2] or 1)
        size += count
        if verb == "add":
            tries += count * (rest[2] if rest[2:] else {}).get("tries", 1)
    return 5_000 + 250 * size + 750 * tries if size > MOST_UNCOUNTED else 0
