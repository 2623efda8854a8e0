"""Following a run with `sys.settrace`."""

import gc
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from types import CodeType, FrameType
from typing import Any
from weakref import WeakSet

from failuremap.debugger.recording.events import Event, Value
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.output import Output
from failuremap.debugger.recording.scopes import Globals, Scope
from failuremap.debugger.recording.source import File, Function, has_steps, read_file
from failuremap.debugger.recording.text import error_text, printable

MOST_STEPS = 50_000
_MOST_WORK = 200_000_000  # Some seconds: see the heap's way of counting.

# Where Python itself uses StopIteration. Which of these it reports depends on its version.
_ITERATING = {"FOR_ITER", "END_FOR", "SEND", "END_SEND", "YIELD_VALUE", "RESUME", "CLEANUP_THROW"}
_SUSPENDING = {"YIELD_VALUE", "RESUME"}


class _Call:
    """One frame's state. The frame owns it, so it ends with a generator that is abandoned."""

    def __init__(self, recorder: "Recorder", function: Function, scope: Scope, shared: Globals):
        self.recorder, self.function, self.scope, self.globals = recorder, function, scope, shared
        self.parent: _Call | None = None
        self.number: int | None = None  # Given at its first step, or at that of a call it makes.
        self.resumed = False
        self.line = 0
        self.raising = False

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        recorder = self.recorder
        if recorder.running:
            try:
                if event == "line":
                    recorder.on_line(self, frame)
                elif event == "return":
                    recorder.on_return(self, frame, value)
                elif event == "exception":
                    recorder.on_exception(self, frame, value[1])
            except Exception as error:
                recorder.give_up(error)
        return frame.f_trace


class Recorder:
    """Records what runs inside its `with` blocks, in this thread.

    `files` maps each `co_filename` to follow to its source. `discover` is asked once about any
    other, and may answer with a name to show and a source. `send` gets the new events at every
    step, before the step runs: a run that is then killed has handed over all that it did.
    """

    def __init__(
        self,
        files: Mapping[str, str],
        send: Callable[[list[Event]], object],
        *,
        discover: Callable[[str], tuple[str, str] | None] = lambda _: None,
        most_steps: int = MOST_STEPS,
    ) -> None:
        self.running = False
        self._send, self._discover, self._most_steps = send, discover, most_steps
        self._events: list[Event] = []
        self._emit = self._events.append
        self._heap = Heap(self._emit)
        self._output = Output(self._note_output)
        self._file_numbers, self._function_numbers = count(), count()
        self._call_numbers, self._scope_numbers = count(), count()
        self._files: dict[str, tuple[int, File] | None] = {
            name: self._add_file(name, source) for name, source in files.items()
        }
        self._functions: dict[int, Function] = {}
        self._globals: dict[int, Globals] = {}
        self._top: _Call | None = None
        self._suspended: WeakSet[_Call] = WeakSet()
        self._result: Any = None  # Held for one more step, so that it keeps its identity.
        self._steps = 0
        self._wrote = False
        self._ran_unseen = False  # Whether Python code without steps has run since the last step.
        self._returned_from: str | None = None
        self._ending = ""
        self._is_cut = False

    def __enter__(self) -> None:
        self._flush()
        self._earlier_trace = sys.gettrace()
        self._output.start()
        self.running = not self._is_cut
        sys.settrace(self._on_call if self.running else None)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        displaced = self.running and sys.gettrace() != self._on_call
        sys.settrace(None)
        self._output.stop()
        if displaced and kind is not KeyboardInterrupt:
            self._ending = "another debugger or an interrupt took over"
        self._stop(self._ending)
        sys.settrace(self._earlier_trace)

    def _stop(self, reason: str) -> None:
        self.running, self._ending = False, ""
        sys.settrace(None)
        self._output.mute()
        for call in self._calls():
            call.scope.close()
        self._globals.clear()
        self._top = self._result = None
        self._heap.sweep(())
        if reason:
            self._is_cut = True
            self._emit(("cut", reason))
        self._flush()

    def give_up(self, error: Exception) -> None:
        """A fault of the recorder must not become the program's."""
        self.running = False
        if isinstance(error, RecursionError):  # No room on the stack even to stop properly.
            self._ending = "the calls are nested too deeply to follow"
        else:
            self._stop(f"the recorder failed with {error_text(error)}")

    def _flush(self) -> None:
        if self._events:
            chunk = self._events[:]
            self._events.clear()
            self._send(chunk)

    def _note_output(self, stream: str, text: str) -> None:
        if self.running:
            self._emit(("output", stream, text))
            self._flush()

    def _add_file(self, name: str, source: str) -> tuple[int, File]:
        file = read_file(source)
        self._emit(("file", printable(name), printable(source), file.spans))
        return next(self._file_numbers), file

    def _on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        if not self.running:
            return None
        code = frame.f_code
        try:
            if code.co_filename not in self._files:
                found = self._discover(code.co_filename)
                self._files[code.co_filename] = self._add_file(*found) if found else None
            followed = self._files[code.co_filename]
            if followed and not self._output.is_formatting:
                return self._enter(frame, *followed)
            self._ran_unseen = True
            if code.co_name in ("callHandlers", "getMessage") and "logging" in code.co_filename:
                return self._output.follow_logging(frame)
        except Exception as error:
            self.give_up(error)
        return None

    def _enter(self, frame: FrameType, file_number: int, file: File) -> Any:
        call = getattr(frame.f_trace, "__self__", None)
        if isinstance(call, _Call) and call.recorder is self:
            self._suspended.discard(call)
            call.number, call.resumed = None, True
        elif function := self._function(frame.f_code, file_number, file):
            shared = self._globals.get(id(frame.f_globals))
            if shared is None:
                shared = Globals(next(self._scope_numbers), self._heap, self._emit, frame.f_globals)
                self._globals[id(frame.f_globals)] = shared
            shared.include(function.global_names)
            scope = Scope(next(self._scope_numbers), self._heap, self._emit)
            call = _Call(self, function, scope, shared)
        else:
            self._ran_unseen = True
            return None
        call.parent, self._top = self._top, call
        return call.on_event

    def _function(self, code: CodeType, file_number: int, file: File) -> Function | None:
        function = self._functions.get(id(code))
        if function is None and has_steps(code):
            function = self._functions[id(code)] = Function(
                next(self._function_numbers), code, file
            )
            self._emit(("function", file_number, function.name, function.parameters))
        return function

    def on_line(self, call: _Call, frame: FrameType) -> None:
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

    def on_exception(self, call: _Call, frame: FrameType, error: BaseException) -> None:
        function, kind = call.function, type(error)
        stops = kind is StopIteration or kind is StopAsyncIteration
        if stops and function.operation_at(frame.f_lasti) in _ITERATING:
            return
        call.raising = True
        if kind is not GeneratorExit:
            # Inside a comprehension, newer Pythons show its variables in place of the call's.
            source = None if function.in_comprehension(frame.f_lasti) else frame
            self._step(call, source, call.line or frame.f_lineno, "raise", error)

    def on_return(self, call: _Call, frame: FrameType, value: Any) -> None:
        function = call.function
        operation = function.operation_at(frame.f_lasti)
        line = call.line or frame.f_lineno or 1
        suspends = operation in _SUSPENDING and not call.raising
        if suspends:
            self._suspended.add(call)
            self._step(call, frame, line, *_suspension(function, value))
        elif operation.startswith("RETURN_"):
            if function.code.co_name == "__init__" and function.parameters:
                value = frame.f_locals.get(
                    function.parameters[0]
                )  # The result of the class's call.
            self._step(call, frame, line, "return", value)
        else:
            self._ran_unseen = True
            if call.number is not None:
                self._emit(("unwound", call.number))
        if self.running:
            self._top, call.parent = call.parent, None
            if not suspends:
                call.scope.close()
                self._let_go()

    def _step(
        self, call: _Call, frame: FrameType | None, line: int, kind: str, result: Any = None
    ) -> None:
        heap = self._heap
        if self._steps >= self._most_steps:
            return self._stop(f"only the first {self._most_steps:,} steps are kept")
        if heap.work > _MOST_WORK:
            return self._stop("the values are too large to follow any further")
        self._steps += 1
        function = call.function
        frames_too = self._wrote or call.line in function.file.writing
        is_inert = kind != "raise" and self._was_inert(call)
        self._ran_unseen = False
        self._returned_from = function.code.co_name if kind == "return" else None
        call.line = line
        self._wrote = line in function.file.writing
        if call.number is None:
            self._announce(call)
        if frame and not function.is_module:
            changed = call.scope.update(frame.f_locals, function.parameters)
            if changed and function.code.co_freevars:
                self._update_enclosing(frame, set(changed) & set(function.code.co_freevars))
        for shared in self._globals.values():
            shared.refresh()
        if self._result is not None:
            self._result, heap.dropped = None, True
        value: Value | None = None
        if kind == "raise":
            value = error_text(result)
        elif kind == "return" or kind == "yield":
            value = heap.value_of(result)
            self._result = result if type(value) is int else None
        heap.update(is_inert=is_inert, frames_too=frames_too)
        self._let_go()
        self._emit(("step", call.number, line, kind, value))
        self._flush()

    def _was_inert(self, call: _Call) -> bool:
        """Whether what ran since the last step cannot have changed an object. It saves looking."""
        if self._ran_unseen:
            return False
        if call.number is not None:
            return call.function.file.is_inert(call.line, self._returned_from)
        caller = call.parent
        if caller is None or caller.number is None or call.resumed:
            return False
        return caller.function.file.is_inert(caller.line, call.function.code.co_name)

    def _announce(self, call: _Call) -> None:
        unannounced: list[_Call] = []
        outer: _Call | None = call
        while outer and outer.number is None:
            unannounced.append(outer)
            outer = outer.parent
        for new in reversed(unannounced):
            new.number = next(self._call_numbers)
            parent = new.parent.number if new.parent else -1
            scopes = (new.scope.number, new.globals.number)
            self._emit(("call", parent, new.function.number, *scopes, new.line, new.resumed))

    def _update_enclosing(self, frame: FrameType, names: set[str]) -> None:
        """A `nonlocal` assignment also changes a call further up the stack."""
        outer = frame.f_back
        while outer and names:
            call = getattr(outer.f_trace, "__self__", None)
            if isinstance(call, _Call) and (owned := names & set(outer.f_code.co_cellvars)):
                variables = outer.f_locals
                for name in sorted(owned & set(variables)):
                    call.scope.assign(name, variables[name])
                names -= owned
            outer = outer.f_back

    def _calls(self) -> Iterator[_Call]:
        yield from list(self._suspended)
        call = self._top
        while call:
            yield call
            call = call.parent

    def _let_go(self) -> None:
        while self._heap.needs_sweep():
            suspended = len(self._suspended)
            self._heap.sweep(self._roots())
            # A generator that was freed just now leaves its own variables behind.
            self._heap.dropped = len(self._suspended) < suspended

    def _roots(self) -> Iterator[Any]:
        yield self._result
        for scope in (*self._globals.values(), *(call.scope for call in self._calls())):
            yield from scope.held.values()


def _suspension(function: Function, value: Any) -> tuple[str, Any]:
    if function.is_async_generator and type(value).__name__ == "async_generator_wrapped_value":
        return "yield", gc.get_referents(value)[0]
    return (
        ("wait", None) if function.is_coroutine or function.is_async_generator else ("yield", value)
    )
