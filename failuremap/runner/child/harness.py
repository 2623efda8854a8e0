"""Running a record's harness with an answer in the place of its `solve`, and watching the calls.

The job holds the script in two halves, `head` and `tail`; `solve` is swapped between them.
"""

import __future__

import json
import marshal
import operator
import sys
import types
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

from failuremap.core.names import CELL_FILE, SCRIPT_NAME
from failuremap.runner.child.faults import LoadFailure, explain
from failuremap.runner.child.loading import Loader, compile_file, new_module, remember_lines
from failuremap.runner.child.plain import describe, export_value
from failuremap.runner.child.streams import Streams
from failuremap.runner.child.tracer import tracing
from failuremap.runner.child.wire import Channel


def run_harness(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    streams.refuse_input()
    # Without an answer the script is itself the program, and its lines are the ones to show.
    filename = CELL_FILE if job["answer"] is None else SCRIPT_NAME
    names = vars(new_module("__main__", filename))
    remember_lines(filename, job["head"] + job["tail"])
    sys.argv = [SCRIPT_NAME]
    watcher = _Watcher(job, channel, streams, names)
    try:
        head = compile_file(job["head"], filename)
        flags = head.co_flags & __future__.annotations.compiler_flag
        tail = compile_file("\n" * job["head"].count("\n") + job["tail"], filename, flags)
        watcher.catch_report()
        exec(head, names)
        watcher.swap_solve()
        channel.send("Loaded")
        exec(tail, names)
    except LoadFailure as failure:
        channel.send("Stopped", failure.fault)
    except BaseException as error:
        channel.send("Died", explain(error))


class _Watcher:
    def __init__(
        self, job: dict[str, Any], channel: Channel, streams: Streams, names: dict[str, Any]
    ) -> None:
        self._job, self._channel, self._streams, self._names = job, channel, streams, names
        self._calls = 0
        self._busy = False
        source = job["head"] + job["tail"] if job["answer"] is None else job["answer"]
        self._tracing = tracing(channel, {CELL_FILE: source}) if job["traced"] else nullcontext()

    def swap_solve(self) -> None:
        job, names = self._job, self._names
        own = solve = names.get("solve")
        if job["answer"] is not None:
            self._busy = True
            solve = Loader({CELL_FILE: job["answer"]}).load(names if job["shares_names"] else None)
            self._busy = False
        is_global = solve is names.get("solve")
        if solve is None or (is_global and not isinstance(solve, types.FunctionType)):
            return

        def watched(*args: Any, **keywords: Any) -> Any:
            if self._busy:
                return solve(*args, **keywords)
            number, self._calls, self._busy = self._calls, self._calls + 1, True
            chosen = own if own and number in job["stand_ins"] else solve
            # Recursion goes straight to the function, at its usual depth.
            names["solve"] = chosen if is_global or chosen is own else watched
            try:
                return self._call(number, chosen, args, keywords)
            finally:
                names["solve"], self._busy = watched, False

        if is_global:
            watched.__dict__ = solve.__dict__
        names["solve"] = watched

    def _call(
        self, number: int, solve: Callable[..., Any], args: Any, keywords: dict[str, Any]
    ) -> Any:
        written = [*map(describe, args), *(f"{k}={describe(v)}" for k, v in keywords.items())]
        form, copy = _export(args)
        is_plain = form == "value" and not keywords and _is_exact(args)
        shown = f"solve({', '.join(written)})"
        self._streams.renew_allowance()
        self._channel.send("Called", _observations_so_far(), shown, copy if is_plain else None)
        try:
            with self._tracing if number in self._job["traced"] else nullcontext():
                value = solve(*args, **keywords)
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._channel.stop(*explain(error)[:2])
            self._channel.send("Answered", "fault", explain(error))
            raise
        self._channel.send("Answered", *_export(value))
        return value

    def catch_report(self) -> None:
        """Take the report as it is handed to `json`, while tuples are still tuples."""
        encode = json.JSONEncoder.iterencode

        def iterencode(encoder: json.JSONEncoder, value: Any, *rest: Any, **more: Any) -> Any:
            rows = value.get("observations") if isinstance(value, dict) else None
            if self._busy or not isinstance(rows, list | tuple) or "passed" not in value:
                return encode(encoder, value, *rest, **more)
            self._channel.send("Reported", [_export_observation(row) for row in rows])
            raise SystemExit

        json.JSONEncoder.iterencode = iterencode  # type: ignore[assignment]


def _export_observation(row: dict[str, Any]) -> tuple[Any, ...]:
    label, passed = row.get("check"), bool(row.get("passed"))
    actual, expected = _export(row.get("actual")), _export(row.get("expected"))
    if passed and actual[0] == expected[0] == "value" and repr(actual) != repr(expected):
        with suppress(Exception):  # Equal only by the word of its own __eq__, unlike a tolerance.
            passed = actual == expected or not operator.eq(row["actual"], row["expected"])
    return label if type(label) is str else describe(label), actual, expected, passed


def _export(value: Any) -> tuple[str, Any]:
    """A set travels as text, since its order would differ from one parent process to the next."""
    form, content = export_value(value)
    return ("opaque", describe(value)) if _holds_set(content) else (form, content)


def _holds_set(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_set, value.items()))
    if isinstance(value, list | tuple):
        return any(map(_holds_set, value))
    return isinstance(value, set | frozenset)


def _is_exact(args: Any) -> bool:
    """False for a named tuple, say, whose plain copy would be another input."""
    try:
        marshal.dumps(args)
    except ValueError:
        return False
    return True


def _observations_so_far() -> int:
    """The length of the harness's list of observations, whatever its name."""
    most = 0
    frame: types.FrameType | None = sys._getframe()
    while frame:
        if frame.f_globals.get("__name__") == "__main__":
            for value in list(frame.f_locals.values()):
                last = value[-1] if type(value) is list and value else None
                if type(last) is dict and "actual" in last and "passed" in last:
                    most = max(most, len(value))
        frame = frame.f_back
    return most
