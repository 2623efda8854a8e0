"""The kinds of work a child does. Each child does one job and ends."""

import atexit
import marshal
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from failuremap.core.names import CELL_MODULE, SCRIPT_NAME, SNIPPET_FILE
from failuremap.runner.child.commands import run_command
from failuremap.runner.child.faults import LoadFailure, explain
from failuremap.runner.child.harness import run_harness
from failuremap.runner.child.loading import Loader, new_module, remember_lines, write_files
from failuremap.runner.child.plain import export_value
from failuremap.runner.child.state import PackageState
from failuremap.runner.child.streams import Streams
from failuremap.runner.child.surroundings import Surroundings
from failuremap.runner.child.testing import run_pytest, run_tests
from failuremap.runner.child.tracer import tracing
from failuremap.runner.child.wire import Channel

Job = dict[str, Any]


def run_cases(job: Job, channel: Channel, streams: Streams) -> None:
    """With `fresh`, each case gets a program that is as it was when it had just been loaded."""
    files, texts = job["files"], "".join([job["driver"], *job["files"].values()])
    streams.refuse_input()
    if quiet := job["quiet"]:
        streams.be_quiet()
    surroundings = Surroundings()
    if "logging" in texts:
        surroundings.catch_logs(() if quiet else files, streams.log)
    reaches_the_system = "environ" in texts or "chdir" in texts
    loader = Loader(files, job["module"], job["driver"], job.get("compiler"))
    # Noting a package's state costs a few loads, so it must save more than that.
    credit = 3 if job["module"] != CELL_MODULE and len(job["inputs"]) > 8 else 0

    def watch() -> Callable[[], bool]:
        if credit <= 0:
            return lambda: False
        settings = partial(surroundings.settings, thoroughly=reaches_the_system)
        state, before, modules = PackageState(loader.modules), settings(), loader.modules
        return lambda: state.is_unchanged() and (settings(), loader.modules) == (before, modules)

    try:
        observe, is_unchanged = loader.load(), watch()
        channel.send("Loaded")
        for number, packed in enumerate(job["inputs"]):
            if number and is_unchanged():
                credit += 1
            elif number and job["fresh"]:
                credit -= 2
                surroundings.restore(thoroughly=reaches_the_system)
                streams.quiet = True  # What loading prints has been passed on once.
                observe, is_unchanged = loader.load(), watch()
                streams.quiet = quiet
            streams.renew_allowance()
            args = marshal.loads(packed)
            try:
                with tracing(channel, files) if job["trace"] else nullcontext():
                    value = observe(*args)
                form, content = export_value(value)
            except LoadFailure:
                raise
            except BaseException as error:
                form, content = "fault", explain(error, files, with_traceback=not quiet)
                if isinstance(error, MemoryError):
                    channel.send("Stopped", content)
                    return
            channel.send("Answered", form, content, _differs(args, marshal.loads(packed)))
    except LoadFailure as failure:
        channel.send("Stopped", failure.fault)


def run_snippet(job: Job, channel: Channel, streams: Streams) -> None:
    """As in a notebook's cell, with the lesson's folder in the working one."""
    from failuremap.runner.child.snippets import Cell

    files = job["files"] | {SNIPPET_FILE: job["snippet"]}
    streams.refuse_input()
    Surroundings().catch_logs(job["files"], streams.log)
    loader = Loader(job["files"], job["module"], job["driver"], job.get("compiler"))
    write_files(job["assets"])
    write_files(job["files"] | job["assets"] | job["beside"], job["folder"])
    try:
        cell = Cell(job["snippet"], loader if job["driver"] else None)
        cell.run_imports()
        channel.send("Loaded")
        try:
            with tracing(channel, files) if job["trace"] else nullcontext():
                cell.run_the_rest()
            channel.send("Answered", *cell.result)
        except LoadFailure:
            raise
        except Exception as error:
            beside = [f"{job['folder']}/{name}" for name in job["beside"]]
            channel.send("Answered", "fault", explain(error, [*files, *beside]))
    except LoadFailure as failure:
        channel.send("Stopped", failure.fault)
    except BaseException as error:
        channel.send("Stopped", explain(error, files))


def _differs(after: Any, before: Any) -> bool:
    try:
        return bool(after != before)
    except Exception:
        return True


def run_script(job: Job, channel: Channel, streams: Streams) -> None:
    module = new_module("__main__", SCRIPT_NAME)
    remember_lines(SCRIPT_NAME, job["source"])
    streams.strict = True
    sys.argv = [SCRIPT_NAME]
    streams.buffer_stdout()

    def body() -> None:
        if job.get("code"):
            code = marshal.loads(job["code"])
        else:
            code = compile(job["source"], SCRIPT_NAME, "exec", dont_inherit=True)
        exec(code, vars(module))

    channel.send("Exited", run_as_main(body))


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
    "cases": run_cases,
    "snippet": run_snippet,
    "tests": run_tests,
    "pytest": run_pytest,
    "script": run_script,
    "command": run_command,
    "harness": run_harness,
}
