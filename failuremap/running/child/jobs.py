"""The kinds of work a child does. Each child does one job and ends."""

import atexit
import marshal
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from failuremap.running.child.harness import run_harness
from failuremap.running.child.plain import NotPlain, Unusable, describe, plain
from failuremap.running.child.program import (
    SCRIPT_NAME,
    LoadFailure,
    explain,
    load_solve,
    new_module,
)
from failuremap.running.child.streams import Streams
from failuremap.running.child.tracer import tracing
from failuremap.running.child.wire import Channel

Job = dict[str, Any]


def call_solve(job: Job, channel: Channel, streams: Streams) -> None:
    streams.refuse_input()
    streams.quiet = job["quiet"]
    try:
        solve = load_solve(job["source"])
    except LoadFailure as failure:
        channel.send("fault", failure.fault)
        return
    channel.send("loaded")
    for packed in job["inputs"]:
        streams.renew_allowance()
        args = marshal.loads(packed)
        try:
            with tracing(channel) if job["trace"] else nullcontext():
                value = solve(*args)
            form, content = export_value(value)
        except BaseException as error:
            form, content = "fault", explain(error, with_traceback=not streams.quiet)
            if isinstance(error, MemoryError):
                channel.send("fault", content)
                return
        channel.send("result", form, content, _differs(args, marshal.loads(packed)))


def export_value(value: Any) -> tuple[str, Any]:
    """A form and its content, as `calls.outcome_from` reads them."""
    try:
        return "value", plain(value)
    except NotPlain:
        return "opaque", describe(value)
    except Unusable as problem:
        return "fault", ("result", str(problem))


def _differs(after: Any, before: Any) -> bool:
    try:
        return bool(after != before)
    except Exception:
        return True


def run_script(job: Job, channel: Channel, streams: Streams) -> None:
    module = new_module("__main__", job["source"], SCRIPT_NAME)
    sys.argv = [SCRIPT_NAME]
    streams.buffer_stdout()

    def body() -> None:
        if job.get("code"):
            code = marshal.loads(job["code"])
        else:
            code = compile(job["source"], SCRIPT_NAME, "exec", dont_inherit=True)
        exec(code, vars(module))

    channel.send("exit", run_as_main(body))


def run_as_main(body: Callable[[], None]) -> int:
    """Do what the interpreter does around a script, and give its exit code."""
    status = 0
    try:
        body()
    except SystemExit as stop:
        if isinstance(stop.code, int):
            status = stop.code & 0xFF
        elif stop.code is not None:
            print(stop.code, file=sys.stderr)
            status = 1
    except BaseException:
        traceback.print_exc()
        status = 1
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    return status


JOBS: dict[str, Callable[[Job, Channel, Streams], None]] = {
    "calls": call_solve,
    "script": run_script,
    "harness": run_harness,
}
