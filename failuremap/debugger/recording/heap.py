"""The objects that the program's variables reach, and how they change from step to step."""

import types
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any
from weakref import getweakrefcount

from failuremap.debugger.recording import tables
from failuremap.debugger.recording.events import GAP, Event, Value
from failuremap.debugger.recording.settled import Settled
from failuremap.debugger.recording.shapes import Shape, holds_data, shape_of, title_of
from failuremap.debugger.recording.text import Writer, brief, printable, writer_for

_MOST_OBJECTS = 2_000
_LARGE = 20
# Steps without a change before an object counts as settled: if new, and if it has ever changed.
_STABLE_AFTER, _STABLE_AGAIN = 16, 512
# Work is counted in parts compared, so that a run is cut at the same step on any machine.
_WORK_PER_OBJECT, _WORK_PER_NEW_PART, _WORK_PER_CHARACTER, _WORK_PER_TABLE = 25, 60, 5, 20_000

_held_by = attrgetter("value")


class _Node:
    """Holds its object, so that no other can take the object's id."""

    __slots__ = ("stable_at", "items", "number", "parts", "read", "shape", "value")

    def __init__(self, number: int, value: Any, shape: Shape) -> None:
        self.number, self.value, self.shape, self.read = number, value, shape, shape.read
        self.parts: Sequence[Any] = ()
        self.items: list[Value] = []
        self.stable_at = 0


class Heap:
    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.work = 0
        self.dropped = False  # Whether a name or a part has let go of an object since the sweep.
        self._emit = emit
        self._nodes: dict[int, _Node] = {}
        self._watched: list[_Node] = []
        self._settled: list[_Node] = []  # Watched too, but all at once.
        self._bulk, self._bulk_work = Settled(), 0
        self._updates = self._settle_at = 0
        self._frames: list[_Node] = []
        self._unread: deque[_Node] = deque()
        self._types: dict[int, tuple[Writer | None, Shape | None, type]] = {}
        self._numbers = count()
        self._has_finalizer = self._changes_on_read = False
        self._room = 8  # New objects until the next sweep.

    def value_of(self, value: Any, *, is_part: bool = False) -> Value:
        """A new object's parts are read by the next `update`."""
        kind = type(value)
        write, shape, _ = self._types.get(id(kind)) or self._learn(kind)
        if write:
            text = write(value)
            self.work += _WORK_PER_CHARACTER * len(text)
            return text
        if node := self._nodes.get(id(value)):
            return node.number
        assert shape
        is_namespace = kind is types.ModuleType or issubclass(kind, type)
        crowded = is_part and len(self._nodes) >= _MOST_OBJECTS
        if crowded or (is_namespace and not holds_data(value)):
            return brief(value)
        node = self._nodes[id(value)] = _Node(next(self._numbers), value, shape)
        self._emit(("object", shape.kind, printable(title_of(value))))
        self._unread.append(node)
        self._watch(node)
        self._room -= 1
        return node.number

    def _learn(self, kind: type) -> tuple[Writer | None, Shape | None, type]:
        write = writer_for(kind)
        known = self._types[id(kind)] = (write, None if write else shape_of(kind), kind)
        return known

    def _watch(self, node: _Node) -> None:
        self._has_finalizer |= node.shape.has_finalizer
        self._changes_on_read |= node.shape.changes_on_read
        if node.shape.kind == "table" and tables.is_slow_to_read(node.value):
            self._frames.append(node)
        elif not node.shape.fixed:
            self._watched.append(node)

    def update(self, *, is_inert: bool = False, frames_too: bool = False) -> None:
        """Emit the parts of new objects, and what has changed.

        After a statement that `is_inert`, only what changes by being read can have changed.
        """
        self._updates += 1
        if frames_too:
            self._unread += self._frames
        if not is_inert or self._changes_on_read:
            self._compare()
        while self._unread:
            node = self._unread.popleft()
            if not node.parts or node.shape.kind == "table":
                with suppress(RuntimeError):
                    self._change(node, node.read(node.value))

    def _compare(self) -> None:
        if self._settled and self._bulk.has_changed():
            self._watched += self._settled
            self._settle([])
        work = self._bulk_work + _WORK_PER_OBJECT * len(self._watched)
        for node in self._watched[:]:
            try:
                parts = node.read(node.value)
            except RuntimeError:  # Another thread is changing it. The next step will see.
                continue
            size = len(parts)
            work += size
            if size != len(node.parts) or any(map(is_not, parts, node.parts)):
                self._change(node, parts)
        self.work += work
        if self._updates >= self._settle_at:
            self._settle_at = self._updates + _STABLE_AFTER
            stable = set(filter(self._is_stable, self._watched))
            if len(stable) >= 4:
                self._settle(self._settled + [node for node in self._watched if node in stable])
                self._watched = [node for node in self._watched if node not in stable]

    def _is_stable(self, node: _Node) -> bool:
        container = node.shape.container
        if container is None or not 0 < node.stable_at <= self._updates:
            return False
        return type(container(node.value)) in (list, set, dict) and not _has_gap(node.items)

    def _settle(self, nodes: list[_Node]) -> None:
        containers = [node.shape.container(node.value) for node in nodes if node.shape.container]
        instances = [node.value for node in nodes if node.shape.kind == "object"]
        self._settled, self._bulk = nodes, Settled(containers, instances)
        self._bulk_work = sum(len(node.parts) + 3 for node in nodes)

    def _change(self, node: _Node, parts: Sequence[Any]) -> None:
        before, node.parts = node.parts, parts
        node.stable_at = self._updates + (_STABLE_AGAIN if node.stable_at else _STABLE_AFTER)
        is_table = node.shape.kind == "table"
        if is_table:
            self.work += _WORK_PER_TABLE if tables.is_slow_to_read(node.value) else 2_000
        if len(parts) == len(before):
            changed = list(compress(count(), map(is_not, parts, before)))
            is_dense = len(changed) > 2 and changed[-1] - changed[0] < 2 * len(changed)
            for first, last in (
                [(changed[0], changed[-1])] if is_dense else zip(changed, changed, strict=True)
            ):
                self._splice(node, first, last + 1, last + 1)
            return
        shorter = min(len(parts), len(before))
        start = next(compress(count(), map(is_not, parts, before)), shorter)
        from_end = map(is_not, reversed(parts), reversed(before))
        same_end = min(next(compress(count(), from_end), shorter), shorter - start)
        self._splice(node, start, len(before) - same_end, len(parts) - same_end)
        if not before and (is_table or _has_gap(node.items)):
            self._room = 0  # It may be huge: do not hold on to the one that it replaces.

    def _splice(self, node: _Node, start: int, old_end: int, new_end: int) -> None:
        named = node.shape.kind in ("object", "record")
        values = [
            printable(part)
            if named and index % 2 == 0 and type(part) is str
            else self.value_of(part, is_part=True)
            for index, part in enumerate(node.parts[start:new_end], start)
        ]
        self.work += _WORK_PER_NEW_PART * len(values)
        old = node.items[start:old_end]
        if values != old:
            self.dropped = self.dropped or int in map(type, old)
            node.items[start:old_end] = values
            self._emit(("items", node.number, start, len(old), values))

    def needs_sweep(self) -> bool:
        """Objects that nothing reaches may linger, but only while the program cannot tell."""
        if self._room <= 0:
            return True
        dropped, self.dropped = self.dropped, False
        if not dropped or self._has_finalizer:
            return dropped
        weakly_held = filter(getweakrefcount, map(_held_by, self._watched + self._settled))
        return any(not issubclass(type(value), type) for value in weakly_held)  # Classes all are.

    def sweep(self, roots: Iterable[Any]) -> None:
        """Let go of every object that these do not reach."""
        find = self._nodes.get
        reached: dict[int, _Node] = {}
        waiting = list(filter(None, map(find, map(id, roots))))
        while waiting:
            node = waiting.pop()
            if id(node.value) not in reached:
                reached[id(node.value)] = node
                waiting += filter(None, map(find, map(id, node.parts)))
                self.work += _WORK_PER_OBJECT + len(node.parts)
        self._watched, self._frames = [], []
        self._has_finalizer = self._changes_on_read = False
        for node in reached.values():
            self._watch(node)
        settled = set(self._settled)
        if settled.issubset(self._watched):
            self._watched = [node for node in self._watched if node not in settled]
        else:
            self._settle([])
        self._room = 8 + len(reached) // 4
        self._nodes = reached


def _has_gap(items: list[Value]) -> bool:
    return len(items) > _LARGE and any(type(item) is str and item[:1] == GAP for item in items)
