"""The variables of a call, and the globals of a module."""

import builtins
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from failuremap.debugger.recording.events import Event, Value
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.shapes import holds_data, is_code
from failuremap.debugger.recording.text import module_of

_UNSET = object()


class Scope:
    def __init__(self, number: int, heap: Heap, emit: Callable[[Event], None]) -> None:
        self.number = number
        self.held: dict[str, Any] = {}
        self._shown: dict[str, Value] = {}
        self._heap, self._emit = heap, emit

    def update(self, variables: Mapping[str, Any], parameters: Sequence[str] = ()) -> list[str]:
        """Emit what has changed, and give the names."""
        held = self.held
        changed = [name for name, now in variables.items() if held.get(name, _UNSET) is not now]
        if len(changed) > 1:  # Python's own order differs between versions.
            first = [name for name in parameters if name in changed]
            changed = first + sorted(name for name in changed if name not in first)
        for name in changed:
            self.assign(name, variables[name])
        if len(held) != len(variables):
            for name in sorted(name for name in held if name not in variables):
                self.assign(name, _UNSET)
        return changed

    def assign(self, name: str, value: Any) -> None:
        before = self._shown.get(name)
        if type(before) is int:
            self._heap.dropped = True
        if value is _UNSET:
            self.held.pop(name, None)
            now = None
        else:
            self.held[name] = value
            now = self._value_of(value)
        if now != before:
            if now is None:
                del self._shown[name]
            else:
                self._shown[name] = now
            self._emit(("name", self.number, name, now))

    def _value_of(self, value: Any) -> Value | None:
        return self._heap.value_of(value)

    def close(self) -> None:
        if int in map(type, self._shown.values()):
            self._heap.dropped = True
        self.held.clear()


class Globals(Scope):
    """Only the data that followed code names: a notebook's globals are many, and mostly noise."""

    def __init__(
        self, number: int, heap: Heap, emit: Callable[[Event], None], namespace: dict[str, Any]
    ) -> None:
        super().__init__(number, heap, emit)
        self._namespace = namespace
        self._named: set[str] = set()
        self._watched: list[str] = []

    def include(self, names: Sequence[str]) -> None:
        for name in names:
            if name not in self._named:
                self._named.add(name)
                if not _is_noise(dict.get(self._namespace, name, vars(builtins).get(name))):
                    self._watched.append(name)

    def refresh(self) -> None:
        namespace, held = self._namespace, self.held
        for name in self._watched:
            now = dict.get(namespace, name, _UNSET)
            if held.get(name, _UNSET) is not now:
                self.assign(name, now)

    def _value_of(self, value: Any) -> Value | None:
        return None if _is_noise(value) else super()._value_of(value)


def _is_noise(value: Any) -> bool:
    return module_of(type(value)) == "logging" or (is_code(value) and not holds_data(value))
