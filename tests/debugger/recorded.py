"""Recording small programs in this process. It needs only the standard library, so that other
Pythons can run it: `python -m tests.debugger.recorded` turns JSON programs into transcripts."""

import json
import sys
from contextlib import redirect_stdout, suppress
from io import StringIO
from textwrap import dedent

from failuremap.debugger.recording.recorder import Recorder
from failuremap.debugger.recording.replay import Replay
from failuremap.runner.child.loading import Loader


def load(source, name="main.py"):
    namespace = {"__name__": "program"}
    exec(compile(source, name, "exec"), namespace)
    return namespace


def record(source, *args, **options):
    """The events of `solve(*args)`, and what it returned or raised."""
    source = dedent(source).lstrip("\n")
    solve, events = load(source)["solve"], []
    try:
        with Recorder({"main.py": source}, events.extend, **options):
            result = solve(*args)
    except Exception as error:
        result = error
    return events, result


def transcript(events):
    """Each step as (line, kind, its value, its variables and globals), all as text."""
    replay = Replay(events)
    return [
        (
            moment.line,
            moment.kind,
            None if moment.value is None else replay.text(moment.value, 10_000),
            {n: replay.text(v, 10_000) for n, v in (moment.globals | moment.scope).items()},
        )
        for moment in replay
    ]


def of_kind(kind, events):
    return [event[1:] for event in events if event[0] == kind]


def record_case(files, module, driver, arguments):
    """As a child of the runner does. It leaves the program's files in the current folder."""
    finders, events = sys.meta_path[:], []
    for name in [name for name in sys.modules if name.partition(".")[0] == module]:
        del sys.modules[name]
    observe, args = Loader(files, module, driver).load(), eval(arguments)
    with redirect_stdout(StringIO()), suppress(Exception), Recorder(files, events.extend):
        observe(*args)
    sys.meta_path[:] = finders
    return events


def readings(programs):
    found = {}
    for name, case in programs.items():
        events = record_case(*case)
        steps = [  # Python words some of its own errors differently from version to version.
            (line, kind, value.partition(":")[0] if kind == "raise" else value, [*names.items()])
            for line, kind, value, names in transcript(events)
        ]
        found[name] = [*steps, *(e for e in events if e[0] in ("call", "unwound", "output", "cut"))]
    return found


if __name__ == "__main__":
    json.dump(readings(json.load(sys.stdin)), sys.stdout)
