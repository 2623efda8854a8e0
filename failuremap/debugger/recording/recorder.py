"""Turning what Python reports of a run into a recording's events."""

import gc
import os
from _thread import RLock, get_ident
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from types import CodeType, FrameType
from typing import Any
from weakref import WeakSet

from failuremap.debugger.recording import hooks, lanes
from failuremap.debugger.recording.events import Event, Value
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.libraries import is_library_file
from failuremap.debugger.recording.output import LOGGING, Output, ignore
from failuremap.debugger.recording.scopes import Globals, Locals
from failuremap.debugger.recording.source import File, Function, has_steps, read_file
from failuremap.debugger.recording.text import error_text, printable

# Given a `co_filename` and its globals, it may answer with a name to show and a source.
Discover = Callable[[str, Mapping[str, Any]], tuple[str, str] | None]

MOST_STEPS = 50_000
MOST_WORK = 200_000_000  # Some seconds: see the heap's way of counting.
# A finalizer that runs during a step may want a lock from a thread that waits for its own step.
_DEADLOCK_SECONDS = 10

# Where Python itself uses StopIteration. Which of these it reports depends on its version.
_ITERATING = {"FOR_ITER", "END_FOR", "SEND", "END_SEND", "YIELD_VALUE", "RESUME", "CLEANUP_THROW"}
_SUSPENDING = {"YIELD_VALUE", "RESUME"}
_USING_PROCESSES = {"Popen.__init__", "BaseProcess.start", "ProcessPoolExecutor.submit"}
_OTHER_PROCESSES = "The run used other processes, which are not recorded."
_DISPLACED = "another debugger or an interrupt took over"


class _Call:
    """One frame's state. The frame owns it, so it ends with a generator that is abandoned."""

    def __init__(self, recorder: "Recorder", function: Function, scope: Locals, shared: Globals):
        self.recorder, self.function, self.scope, self.globals = recorder, function, scope, shared
        self.parent: _Call | None = None
        self.frame: FrameType | None = None  # While it runs.
        self.number: int | None = None  # Given at its first step, or at that of a call it makes.
        self.resumed = self.raising = False
        self.line = self.thread = 0
        self.lane = ""

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        recorder = self.recorder
        if recorder.running:
            recorder.guarded(_HANDLERS[event], self, frame, value)
        return frame.f_trace

    def as_event(self) -> Event:
        parent = self.parent.number if self.parent else -1
        numbers = (
            self.number,
            parent,
            self.function.number,
            self.scope.number,
            self.globals.number,
        )
        return ("call", *numbers, self.line, self.resumed, self.lane)


class Recorder:
    """Records what runs inside its `with` blocks.

    `files` maps each `co_filename` to follow to its source. `discover` is asked once about any
    other. `send` gets the new events at every step, before the step runs: a run that is then
    killed has handed over all that it did. With `start`, steps begin when that function is called.
    """

    def __init__(
        self,
        files: Mapping[str, str],
        send: Callable[[list[Event]], object],
        *,
        discover: Discover = lambda *_: None,
        most_steps: int = MOST_STEPS,
        start: str = "",
    ) -> None:
        self.running = False
        self.output = Output(lambda *written: self.guarded(Recorder._on_output, *written))
        self._send, self._discover, self._waiting_for = send, discover, start
        self._most_steps: float = most_steps
        self._most_work: float = MOST_WORK
        self._why_no_more = f"only the first {most_steps:,} steps are kept"
        self._lock = RLock()
        self._events: list[Event] = []
        self._emit = self._events.append
        self._notes: set[str] = set()
        self._heap = Heap(self._emit)
        self._file_numbers, self._function_numbers = count(), count()
        self._call_numbers, self._scope_numbers = count(), count()
        self._files: dict[str, tuple[int, File] | None] = {
            name: self._add_file(name, source) for name, source in files.items()
        }
        self._functions: dict[int, Function] = {}
        self._globals: dict[int, Globals] = {}
        self._tops: dict[int, _Call] = {}  # Each thread's innermost call.
        self._suspended: WeakSet[_Call] = WeakSet()
        self._result: Any = None  # Held for one more step, so that it keeps its identity.
        self._steps = self._thread = 0
        self._stop_skipping_at = 100
        self._wrote = False
        self._at_line_of: int | None = None  # The call, if the last step was a line.
        self._ran_unseen = False  # Whether Python code without steps has run since the last step.
        self._returned_from: str | None = None
        self._ending = ""
        self._is_cut = False

    def __enter__(self) -> None:
        self._flush()
        self._main_lane = lanes.current_lane()
        self.output.start()
        _active.add(self)
        gc.callbacks.append(self._on_collection)
        self._hook = hooks.install(self._on_call)
        if busy := sorted(lanes.threads_at_work(with_pools=not self._hook.sees_all_threads)):
            self._note(f"Threads that began earlier are not fully recorded: {', '.join(busy)}.")
        self._hook.stop_skipping()
        self.running = not self._is_cut

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self.running and self._hook.is_displaced():
            self._ending = _DISPLACED
        self.running = False
        self._hook.pause()
        with self._lock:
            self.output.stop()
            _active.discard(self)
            gc.callbacks.remove(self._on_collection)
            if self._waiting_for:
                self._note(f"No function named {self._waiting_for} was called in followed code.")
            if busy := sorted(lanes.thread_name(t) for t in self._tops if t != get_ident()):
                self._note(f"Threads were still running at the end: {', '.join(busy)}.")
            self._stop("" if kind is KeyboardInterrupt else self._ending)
        self._hook.close()

    def _stop(self, reason: str) -> None:
        self.running, self._ending = False, ""
        self._hook.pause()
        for call in list(self._calls()):
            call.frame = None
            call.scope.close()
        self._globals.clear()
        self._tops.clear()
        self._result = None
        self._heap.sweep(())
        self._heap.forget_types()
        if reason:
            self._is_cut = True
            self._emit(("cut", reason))
        self._flush()

    def guarded(self, handler: Callable[..., Any], one: Any, other: Any, third: Any = None) -> Any:
        """One thread at a time. A fault of the recorder must not become the program's."""
        if not self._lock.acquire(True, _DEADLOCK_SECONDS):
            self.running, self._ending = False, "its threads were waiting for each other"
            return None
        try:
            return handler(self, one, other, third) if self.running else None
        except RecursionError:  # No room on the stack even to stop properly.
            self.running, self._ending = False, "the calls are nested too deeply to follow"
        except BaseException as error:
            if _is_from_signal(error):
                self.running, self._ending = False, _DISPLACED
                raise
            self._stop(f"the recorder failed with {error_text(error)}")
        finally:
            self._lock.release()
        return None

    def _flush(self) -> None:
        if self._events:
            chunk = self._events[:]
            self._events.clear()
            self._send(chunk)

    def _note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.add(text)
            self._emit(("note", printable(text)))

    def _on_output(self, stream: str, text: str, _: None) -> None:
        writer = self._tops.get(get_ident())
        self._emit(("output", stream, text, writer and writer.number))
        self._flush()

    def _add_file(self, name: str, source: str) -> tuple[int, File]:
        file = read_file(name, source)
        self._emit(("file", printable(name), printable(source), file.spans))
        return next(self._file_numbers), file

    def _on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        if not self.running:
            return None
        code = frame.f_code
        if self._waiting_for:
            is_it = f".{code.co_qualname}".endswith(f".{self._waiting_for}")
            return self.guarded(Recorder._begin_at, frame, None) if is_it else None
        if self._files.get(code.co_filename, True):
            if self.output.logging.is_formatting:
                return ignore
            if tracer := self.guarded(Recorder._enter, frame, code):
                return tracer
        self._ran_unseen = True
        if code.co_qualname in _USING_PROCESSES:
            self._note(_OTHER_PROCESSES)
        elif code.co_qualname in LOGGING and "logging" in code.co_filename:
            return self.output.follow_logging(frame)
        return None

    def _begin_at(self, frame: FrameType, *_: None) -> Any:
        """Its callers are followed from here on too."""
        if not self._file_of(frame):
            return None
        callers, outer = [], frame.f_back
        while outer and not outer.f_globals.get("__name__", "").startswith("failuremap.debugger"):
            callers.append(outer)
            outer = outer.f_back
        self._waiting_for = ""
        self._hook.stop_skipping()
        for caller in reversed(callers):
            if tracer := self._enter(caller, caller.f_code):
                call: _Call = tracer.__self__
                call.line = call.function.file.statement_of.get(caller.f_lineno, caller.f_lineno)
                if not call.function.is_module:
                    call.scope.update(caller)
                self._hook.attach(caller, tracer)
        return self._enter(frame, frame.f_code)

    def _file_of(self, frame: FrameType) -> tuple[int, File] | None:
        name = frame.f_code.co_filename
        if name not in self._files:
            found = self._discover(name, frame.f_globals)
            self._files[name] = self._add_file(*found) if found else None
        return self._files[name]

    def _enter(self, frame: FrameType, code: CodeType, _: None = None) -> Any:
        call = getattr(frame.f_trace, "__self__", None)
        if isinstance(call, _Call) and call.recorder is self:
            self._suspended.discard(call)
            call.number, call.resumed = None, True
        elif function := self._functions.get(id(code)) or self._add_function(frame):
            shared = self._globals.get(id(frame.f_globals))
            if shared is None:
                shared = Globals(next(self._scope_numbers), self._heap, self._emit, frame.f_globals)
                self._globals[id(frame.f_globals)] = shared
            shared.include(function)
            scope = Locals(next(self._scope_numbers), self._heap, self._emit, function)
            call = _Call(self, function, scope, shared)
        else:
            return None
        call.frame, call.thread = frame, get_ident()
        parent = call.parent = self._tops.get(call.thread)
        self._tops[call.thread] = call
        if parent and parent.frame is frame.f_back:
            call.lane = parent.lane
        else:
            lane = lanes.current_lane()
            call.lane = "main" if lane == self._main_lane else printable(lane)
        return call.on_event

    def _add_function(self, frame: FrameType) -> Function | None:
        code = frame.f_code
        if not has_steps(code) or not (followed := self._file_of(frame)):
            return None
        file_number, file = followed
        function = self._functions[id(code)] = Function(next(self._function_numbers), code, file)
        self._emit(("function", file_number, function.name, function.parameters))
        if file.is_outdated(code, frame.f_globals):
            self._note(
                f"{file.name} has changed since it was imported, so the lines shown are not the"
                " ones that ran. Reload it, or restart Python."
            )
        return function

    def _on_line(self, call: _Call, frame: FrameType, _: None) -> None:
        function, line = call.function, frame.f_lineno
        if function.is_lambda:
            line = function.code.co_firstlineno
        else:
            line = function.file.statement_of.get(line, line)
        call.raising = False
        if line == call.line and (
            line not in function.file.one_line_loops
            or function.is_lambda
            or function.in_comprehension(frame.f_lasti)
        ):
            return
        if line:
            self._step(call, frame, line, "line")

    def _on_exception(self, call: _Call, frame: FrameType, raised: tuple[Any, ...]) -> None:
        function, (kind, error, _) = call.function, raised
        stops = kind is StopIteration or kind is StopAsyncIteration
        if stops and function.operation_at(frame.f_lasti) in _ITERATING:
            return
        call.raising = True
        if kind is not GeneratorExit:
            # Inside a comprehension, newer Pythons show its variables in place of the call's.
            source = None if function.in_comprehension(frame.f_lasti) else frame
            self._step(call, source, call.line or frame.f_lineno, "raise", error)

    def _on_return(self, call: _Call, frame: FrameType, value: Any) -> None:
        function, parent = call.function, call.parent
        operation = function.operation_at(frame.f_lasti)
        line = call.line or frame.f_lineno or 1
        suspends = operation in _SUSPENDING and not call.raising
        if suspends:
            self._suspended.add(call)
            self._step(call, frame, line, *_suspension(function, value))
        elif operation.startswith("RETURN_"):
            if function.code.co_name == "__init__" and function.parameters:
                value = call.scope.held.get(function.parameters[0])  # What the class's call gives.
            self._step(call, frame, line, "return", value)
        else:
            self._ran_unseen = True
            if call.number is not None:
                self._emit(("unwound", call.number))
        call.frame = call.parent = None
        if not self.running:
            return
        if parent:
            self._tops[call.thread] = parent
        else:
            self._tops.pop(call.thread, None)
        if not suspends:
            call.scope.close()
            if function.is_module and _is_import(frame):
                call.globals.leave_top_level()
        # Only the very next step of its caller could still recognise the result.
        if not (parent and parent.frame is frame.f_back and self._heap.has_parts(self._result)):
            self._drop_result()
        self._let_go()

    def _step(
        self, call: _Call, frame: FrameType | None, line: int, kind: str, result: Any = None
    ) -> None:
        heap = self._heap
        if self._steps >= self._most_steps:
            return self._stop(self._why_no_more)
        if heap.work > self._most_work:
            return self._stop("the values are too large to follow any further")
        self._steps += 1
        function = call.function
        frames_too = self._wrote or call.line in function.file.writing
        used = None if kind == "raise" else self._used(call)
        if self._steps == self._stop_skipping_at:  # Imports and the like may be over by now.
            self._stop_skipping_at *= 4
            self._hook.stop_skipping()
        self._ran_unseen, self._thread = False, call.thread
        self._returned_from = function.code.co_name if kind == "return" else None
        call.line = line
        self._wrote = line in function.file.writing
        if call.number is None:
            self._announce(call)
        self._at_line_of = call.number if kind == "line" else None
        if frame and not function.is_module:
            changed = call.scope.update(frame)
            if changed and function.has_cells:
                self._update_enclosing(call, set(changed) & set(function.code.co_freevars))
        for shared in self._globals.values() if used is None else (call.globals,):
            if shared.watched:
                shared.refresh()
        if self._result is not None:
            self._drop_result()
        value: Value | None = None
        if kind == "raise":
            value = error_text(result)
        elif kind == "return" or kind == "yield":
            value = heap.value_of(result)
            self._result = result if type(value) is int else None
        heap.update(used, frames_too)
        if heap.dropped:
            self._let_go()
        self._emit(("step", call.number, line, kind, value))
        self._flush()

    def _used(self, call: _Call) -> list[Any] | None:
        """The values by which an object can have changed since the last step, if that is known."""
        if self._ran_unseen or self._hook.is_skipping or call.thread != self._thread:
            return None
        function = call.function
        if call.number is None:
            caller = call.parent
            if caller is None or caller.number is None or call.resumed:
                return None
            return [] if caller.function.file.is_inert(caller.line, function.code.co_name) else None
        if function.file.is_inert(call.line, self._returned_from):
            return []
        names = function.file.names.get(call.line)
        if names and call.number == self._at_line_of and function.is_direct:
            return call.globals.values_of(names, call.scope.held) or None
        return None

    def _announce(self, call: _Call) -> None:
        unannounced: list[_Call] = []
        outer: _Call | None = call
        while outer and outer.number is None:
            unannounced.append(outer)
            outer = outer.parent
        for new in reversed(unannounced):
            new.number = next(self._call_numbers)
            self._emit(new.as_event())

    def _update_enclosing(self, call: _Call, names: set[str]) -> None:
        """A `nonlocal` assignment also changes a call further up the stack."""
        outer = call.parent
        while outer and outer.frame and names:
            if owned := names & set(outer.function.code.co_cellvars):
                variables = outer.scope.read(outer.frame)
                for name in sorted(owned & set(variables)):
                    outer.scope.assign(name, variables[name])
                names -= owned
            outer = outer.parent

    def _calls(self) -> Iterator[_Call]:
        if self._suspended:
            yield from list(self._suspended)
        call: _Call | None
        for call in self._tops.values():
            while call:
                yield call
                call = call.parent

    def _state(self) -> Iterator[Event]:
        """Events that would bring an empty recording to the present step."""
        yield from self._heap.state()
        for scope in (*self._globals.values(), *(call.scope for call in self._calls())):
            yield from scope.state()
        running = (call for call in self._calls() if call.frame and call.number is not None)
        yield from sorted(call.as_event() for call in running)

    def _drop_result(self) -> None:
        self._heap.dropped.append(self._result)
        self._result = None

    def _let_go(self) -> None:
        is_needed = self._heap.needs_sweep()
        while is_needed:
            suspended = len(self._suspended)
            self._heap.sweep(self._roots())
            # A generator that was freed just now leaves its own variables behind.
            is_needed = len(self._suspended) < suspended

    def _on_collection(self, phase: str, collection: dict[str, int]) -> None:
        """A class that the program has dropped must be free to go, so nothing may linger now."""
        lock: Any = self._lock
        is_due = phase == "start" and collection["generation"] == 2
        if is_due and not lock._is_owned() and lock.acquire(False):
            try:
                self._heap.forget_types()
                self._heap.sweep(self._roots())
            finally:
                lock.release()

    def _roots(self) -> Iterator[Any]:
        yield self._result
        for scope in (*self._globals.values(), *(call.scope for call in self._calls())):
            yield from scope.held.values()


_HANDLERS: dict[str, Callable[..., None]] = {
    "line": Recorder._on_line,
    "exception": Recorder._on_exception,
    "return": Recorder._on_return,
}
_active: set[Recorder] = set()


def _after_fork(*, in_child: bool) -> None:
    for recorder in _active:
        recorder._note(_OTHER_PROCESSES)
        if in_child:  # The thread that holds the lock is not there.
            recorder.running, recorder._lock = False, RLock()
            recorder._hook.pause()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        after_in_parent=partial(_after_fork, in_child=False),
        after_in_child=partial(_after_fork, in_child=True),
    )


def _is_import(frame: FrameType) -> bool:
    """Not the program's own top level, or a cell: their names matter to the end."""
    return frame.f_globals.get("__name__") != "__main__"


def _is_from_signal(error: BaseException) -> bool:
    """A signal's handler may run during a step, and what it raises is meant for the program."""
    entry = error.__traceback__
    while entry and is_library_file(entry.tb_frame.f_code.co_filename):
        entry = entry.tb_next
    return entry is not None or not isinstance(error, Exception)


def _suspension(function: Function, value: Any) -> tuple[str, Any]:
    if function.is_async_generator and type(value).__name__ == "async_generator_wrapped_value":
        return "yield", gc.get_referents(value)[0]
    return (
        ("wait", None) if function.is_coroutine or function.is_async_generator else ("yield", value)
    )
