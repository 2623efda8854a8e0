"""The variables of a call, and the globals of a module."""

import builtins
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import FrameType
from typing import Any

from failuremap.debugger.recording.events import Event, Value
from failuremap.debugger.recording.frames import shared_dict
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.shapes import holds_data, is_code
from failuremap.debugger.recording.source import Function
from failuremap.debugger.recording.text import module_of

_UNSET = object()


class Scope:
    shows_code = True

    def __init__(self, number: int, heap: Heap, emit: Callable[[Event], None]) -> None:
        self.number = number
        self.held: dict[str, Any] = {}
        self._shown: dict[str, Value] = {}
        self._heap, self._emit = heap, emit

    def state(self) -> Iterator[Event]:
        return (("name", self.number, name, value) for name, value in self._shown.items())

    def assign(self, name: str, value: Any) -> None:
        before, now = self._shown.get(name), None
        if type(before) is int:
            self._heap.dropped.append(self.held.get(name))
        if value is _UNSET:
            self.held.pop(name, None)
        else:
            self.held[name] = value
            if self.shows_code or not _is_noise(value):
                now = self._heap.value_of(value)
        if now != before:
            if now is None:
                del self._shown[name]
            else:
                self._shown[name] = now
            self._emit(("name", self.number, name, now))

    def close(self) -> None:
        self._heap.dropped += self.held.values()
        self.held.clear()


class Locals(Scope):
    def __init__(
        self, number: int, heap: Heap, emit: Callable[[Event], None], function: Function
    ) -> None:
        super().__init__(number, heap, emit)
        self._function = function
        self._programs_dict: dict[str, Any] | None = None

    def read(self, frame: FrameType) -> Mapping[str, Any]:
        """See `frames` for what is at stake."""
        if sys.version_info >= (3, 13):
            return frame.f_locals.copy()
        if not self._function.calls_locals:
            return shared_dict(frame) if self._function.has_cells else frame.f_locals
        as_it_was = dict(self._programs_dict or ())
        shared = self._programs_dict = shared_dict(frame)
        variables = dict(shared)
        shared.clear()
        shared.update(as_it_was)
        return variables

    def update(self, frame: FrameType) -> list[str]:
        """Emit what has changed, and give the names."""
        held, variables = self.held, self.read(frame)
        changed = [name for name, now in variables.items() if held.get(name, _UNSET) is not now]
        if len(changed) > 1:  # Python's own order differs between versions.
            first = [name for name in self._function.parameters if name in changed]
            changed = first + sorted(name for name in changed if name not in first)
        for name in changed:
            self.assign(name, variables[name])
        if len(held) != len(variables):
            for name in sorted(name for name in held if name not in variables):
                self.assign(name, _UNSET)
        return changed

    def close(self) -> None:
        super().close()
        self._programs_dict = None


class Globals(Scope):
    """Only the data that followed code names: a notebook's globals are many, and mostly noise."""

    shows_code = False

    def __init__(
        self, number: int, heap: Heap, emit: Callable[[Event], None], namespace: dict[str, Any]
    ) -> None:
        super().__init__(number, heap, emit)
        self._namespace = namespace
        self._named: set[str] = set()
        self._in_functions: set[str] = set()
        self.watched: list[str] = []

    def include(self, function: Function) -> None:
        names = function.global_names
        if not function.is_module:
            self._in_functions |= names
        if not names <= self._named:
            for name in sorted(names - self._named):
                if not _is_noise(dict.get(self._namespace, name, vars(builtins).get(name))):
                    self.watched.append(name)
            self._named |= names

    def leave_top_level(self) -> None:
        """Or every step would pay for all the data of every module that was ever imported."""
        self._named &= self._in_functions
        self.watched = [name for name in self.watched if name in self._named]
        for name in [name for name in self.held if name not in self._named]:
            self.assign(name, _UNSET)

    def values_of(self, names: Iterable[str], local: Mapping[str, Any]) -> list[Any]:
        """What these names held at the last step. A built-in or an unbound name is left out."""
        found = []
        for name in names:
            for known in (local, self.held, self._namespace):
                if name in known:
                    found.append(known[name])
                    break
        return found

    def refresh(self) -> None:
        namespace, held = self._namespace, self.held
        for name in self.watched:
            now = dict.get(namespace, name, _UNSET)
            if held.get(name, _UNSET) is not now:
                self.assign(name, now)


def _is_noise(value: Any) -> bool:
    return module_of(type(value)) == "logging" or (is_code(value) and not holds_data(value))
