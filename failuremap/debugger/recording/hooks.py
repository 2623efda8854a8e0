"""Hearing from Python what runs: through `sys.monitoring` where there is one, or `sys.settrace`.

Both speak as `sys.settrace` does. `on_call` is told of each frame that starts or resumes, and
answers with a function for that frame's events, or None for code that it never follows.
"""

import sys
import threading
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

Tracer = Callable[[FrameType, str, Any], Any]

_MONITORING: Any = getattr(sys, "monitoring", None)  # New in Python 3.12.
_TOOLS = (3, 5)  # The others belong to debuggers, coverage, profilers and the browser's time limit.


class SetTrace:
    """It follows this thread, and those that start later."""

    sees_all_threads = False
    is_skipping = False

    def __init__(self, on_call: Tracer) -> None:
        self._on_call, self._earlier = on_call, (sys.gettrace(), threading.gettrace())
        threading.settrace(on_call)
        sys.settrace(on_call)

    def attach(self, frame: FrameType, tracer: Tracer) -> None:
        frame.f_trace = tracer

    def stop_skipping(self) -> None:
        pass

    def is_displaced(self) -> bool:
        return sys.gettrace() != self._on_call

    def pause(self) -> None:
        if not self.is_displaced():
            sys.settrace(None)

    def close(self) -> None:
        threading.settrace(self._earlier[1])
        sys.settrace(self._earlier[0])


class Monitoring:
    """Code that is not followed is reported once. Then it `is_skipping`, and runs at full speed."""

    sees_all_threads = True

    def __init__(self, on_call: Tracer, tool: int) -> None:
        self._on_call, self._tool = on_call, tool
        self._tracers: dict[FrameType, Tracer] = {}
        self._lines: dict[int, tuple[CodeType, list[int | None]]] = {}
        events = _MONITORING.events
        self._local = events.LINE | events.JUMP | events.PY_RETURN | events.PY_YIELD
        self._callbacks = {
            events.PY_START: self._on_start,
            events.PY_RESUME: self._on_start,
            events.PY_THROW: self._on_start,
            events.LINE: self._on_line,
            events.JUMP: self._on_jump,
            events.RAISE: self._on_raise,
            events.PY_RETURN: self._on_return,
            events.PY_YIELD: self._on_yield,
            events.PY_UNWIND: self._on_return,
        }
        _MONITORING.use_tool_id(tool, "failuremap")
        for event, callback in self._callbacks.items():
            _MONITORING.register_callback(tool, event, callback)
        self.stop_skipping()
        _MONITORING.set_events(tool, sum(self._callbacks) - self._local)

    def attach(self, frame: FrameType, tracer: Tracer) -> None:
        self._tracers[frame], code = tracer, frame.f_code
        if id(code) not in self._lines:
            self._lines[id(code)] = code, [line for line, *_ in code.co_positions()]
            _MONITORING.set_local_events(self._tool, code, self._local)

    def stop_skipping(self) -> None:
        self.is_skipping = False
        _MONITORING.restart_events()

    def is_displaced(self) -> bool:
        return False

    def pause(self) -> None:
        _MONITORING.set_events(self._tool, 0)
        for code, _ in list(self._lines.values()):
            _MONITORING.set_local_events(self._tool, code, 0)
        self._tracers.clear()

    def close(self) -> None:
        self.pause()
        for event in self._callbacks:
            _MONITORING.register_callback(self._tool, event, None)
        _MONITORING.free_tool_id(self._tool)

    def _on_start(self, _code: CodeType, _offset: int, *thrown: BaseException) -> Any:
        frame = sys._getframe(1)
        if tracer := self._on_call(frame, "call", None):
            self.attach(frame, tracer)
            if frame.f_trace == tracer:
                frame.f_trace = None
        elif not thrown:
            self.is_skipping = True
            return _MONITORING.DISABLE
        return None

    def _on_line(self, _code: CodeType, _line: int) -> None:
        if tracer := self._tracers.get(frame := sys._getframe(1)):
            tracer(frame, "line", None)

    def _on_jump(self, code: CodeType, source: int, target: int) -> Any:
        """A loop on one line comes back to that line without a new line event."""
        _, lines = self._lines[id(code)]
        if target > source or lines[source // 2] != lines[target // 2]:
            return _MONITORING.DISABLE
        if tracer := self._tracers.get(frame := sys._getframe(1)):
            tracer(frame, "line", None)
        return None

    def _on_raise(self, code: CodeType, _offset: int, error: BaseException) -> None:
        if id(code) in self._lines and (tracer := self._tracers.get(frame := sys._getframe(1))):
            tracer(frame, "exception", (type(error), error, None))

    def _on_return(self, code: CodeType, _offset: int, value: Any) -> None:
        if id(code) in self._lines and (
            tracer := self._tracers.pop(frame := sys._getframe(1), None)
        ):
            tracer(frame, "return", value)

    def _on_yield(self, _code: CodeType, _offset: int, value: Any) -> None:
        if tracer := self._tracers.pop(frame := sys._getframe(1), None):
            tracer(frame, "return", value)
            frame.f_trace = frame.f_trace or tracer  # So it ends with a generator that is dropped.


def install(on_call: Tracer) -> SetTrace | Monitoring:
    free = [tool for tool in _TOOLS if _MONITORING and not _MONITORING.get_tool(tool)]
    return Monitoring(on_call, free[0]) if free else SetTrace(on_call)
