"""Reporting each line of a program as it is about to run."""

import sys
import types
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from failuremap.execution.plain import describe
from failuremap.execution.wire import Channel

MOST_STEPS = 1_000
_NOT_DATA = (types.FunctionType, types.ModuleType, type)


@contextmanager
def tracing(channel: Channel, files: Collection[str]) -> Iterator[None]:
    steps = depth = 0
    raising = False

    def on_call(frame: types.FrameType, _event: str, _value: Any) -> Any:
        nonlocal depth
        # Comprehensions and lambdas have names in angle brackets, and are more noise than help.
        if frame.f_code.co_filename not in files or frame.f_code.co_name.startswith("<"):
            return None
        depth += 1
        return on_event

    def on_event(frame: types.FrameType, event: str, value: Any) -> Any:
        nonlocal steps, depth, raising
        if event == "line" or (event == "return" and not raising):
            steps += 1
            if steps > MOST_STEPS:
                channel.stop("timeout", f"was still running after {MOST_STEPS:,} steps.")
            variables = {
                name: describe(item, 400)
                for name, item in frame.f_locals.items()
                if not isinstance(item, _NOT_DATA)
            }
            returned = describe(value, 400) if event == "return" else None
            place = frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name
            channel.send("Stepped", (*place, depth, variables, returned))
        if event == "return":
            depth -= 1
        raising = event == "exception"
        return on_event

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(None)
