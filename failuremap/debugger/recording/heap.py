"""The objects that the program's variables reach, and how they change from step to step."""

import types
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, count
from operator import is_not
from typing import Any
from weakref import getweakrefcount

from failuremap.debugger.recording import tables
from failuremap.debugger.recording.events import GAP, Event, Value
from failuremap.debugger.recording.settled import Settled
from failuremap.debugger.recording.shapes import (
    SCALARS,
    Shape,
    decisions,
    holds_data,
    shape_of,
    title_of,
)
from failuremap.debugger.recording.text import (
    Writer,
    brief,
    printable,
    writer_for,
)

_MOST_OBJECTS = 2_000
_SPARE_OBJECTS = 50
_SMALL = 10**9
_LARGE = 20
_FULL_LOOK_EVERY = 500  # Steps. The part of a long list that is left out may hold an object.
_NAMESPACES = (type, types.ModuleType)
# Steps without a change before an object counts as settled: if new, and if it has ever changed.
_STABLE_AFTER, _STABLE_AGAIN = 16, 512
# Work is counted in parts compared, so that a run is cut at the same step on any machine.
_WORK_PER_OBJECT, _WORK_PER_NEW_PART, _WORK_PER_CHARACTER, _WORK_PER_TABLE = 25, 60, 5, 20_000


class _Node:
    """Holds its object, so that no other can take the object's id."""

    def __init__(self, number: int, value: Any, shape: Shape) -> None:
        self.number, self.value, self.shape, self.read = number, value, shape, shape.read
        self.parts: Sequence[Any] = ()
        self.items: list[Value] = []
        self.stable_at = 0
        self.has_objects = self.is_settled = False
        self.may_linger = shape.may_linger

    def as_event(self) -> Event:
        return ("object", self.number, self.shape.kind, printable(title_of(self.value)))


class Heap:
    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.work = self.items_written = 0
        self.dropped: list[Any] = []  # What names and parts have just let go of.
        self._emit = emit
        self._nodes: dict[int, _Node] = {}
        self._watched: list[_Node] = []
        self._settled: list[_Node] = []  # Watched too, but all at once.
        self._bulk, self._bulk_work = Settled(), 0
        self._updates = self._settle_at = self._full_look_at = 0
        self._frames: list[_Node] = []
        self._unread: deque[_Node] = deque()
        self._types: dict[int, tuple[Writer | None, Shape | None, type]] = {}
        self._numbers = count()
        self._changes_on_read = False
        self._room = _SPARE_OBJECTS  # New objects until the next sweep.

    def has_parts(self, value: Any) -> bool:
        return id(value) in self._nodes and self._nodes[id(value)].shape.kind != "opaque"

    def state(self) -> Iterator[Event]:
        for node in self._nodes.values():
            yield node.as_event()
            yield ("items", node.number, 0, 0, node.items[:])

    def forget_types(self) -> None:
        self._types = {}
        decisions.clear()

    def value_of(self, value: Any, is_part: bool = False) -> Value:
        """A new object's parts are read by the next `update`."""
        kind = type(value)
        if kind is int and -_SMALL < value < _SMALL:  # Most values are.
            return repr(value)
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
        self._emit(node.as_event())
        self._unread.append(node)
        self._watch(node)
        self._room -= 1
        return node.number

    def _learn(self, kind: type) -> tuple[Writer | None, Shape | None, type]:
        write = writer_for(kind)
        known = self._types[id(kind)] = (write, None if write else shape_of(kind), kind)
        return known

    def _watch(self, node: _Node) -> None:
        self._changes_on_read |= node.shape.changes_on_read
        if node.shape.kind == "table" and tables.is_slow_to_read(node.value):
            self._frames.append(node)
        elif not node.shape.fixed:
            self._watched.append(node)

    def update(self, used: list[Any] | None = None, frames_too: bool = False) -> None:
        """Emit the parts of new objects, and what has changed.

        If it is known which values were `used`, nothing else can have changed, apart from what
        changes by being read. That saves looking.
        """
        self._updates += 1
        if frames_too:
            self._unread += self._frames
        if used is None or self._changes_on_read:
            self._compare_all()
        elif used:
            nodes = self._all_that_is_in(used)
            if nodes is None or self._updates >= self._full_look_at:
                self._compare_all()
            else:
                self._compare(nodes)
        while self._unread:
            node = self._unread.popleft()
            if not node.parts or node.shape.kind == "table":
                with suppress(RuntimeError):
                    self._change(node, node.read(node.value))

    def _all_that_is_in(self, values: list[Any]) -> list[_Node] | None:
        """None if they may lead to objects in a way that is not recorded."""
        find, nodes = self._nodes.get, []
        for value in values:
            if node := find(id(value)):
                nodes.append(node)
            elif id(type(value)) not in SCALARS:
                return None
        for node in nodes:
            if not node.may_linger or len(nodes) > _LARGE:
                return None
            if node.has_objects:
                if _has_gap(node.items):
                    return None
                nodes += filter(None, map(find, map(id, node.parts)))
        return nodes

    def _compare(self, nodes: list[_Node]) -> None:
        work = _WORK_PER_OBJECT * len(nodes)
        for node in nodes:
            try:
                parts = node.read(node.value)
            except RuntimeError:  # Another thread is changing it. The next step will see.
                continue
            size = len(parts)
            work += size
            if size != len(node.parts) or any(map(is_not, parts, node.parts)):
                self._change(node, parts)
        self.work += work

    def _unsettle(self) -> None:
        self._watched += self._settled
        self._settle([])

    def _compare_all(self) -> None:
        if self._settled and self._bulk.has_changed():
            self._unsettle()
        self._compare(self._watched[:])
        self.work += self._bulk_work
        self._full_look_at = self._updates + _FULL_LOOK_EVERY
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
        for node in self._settled:
            node.is_settled = False
        for node in nodes:
            node.is_settled = True
        self._settled, self._bulk = nodes, Settled(containers, instances)
        self._bulk_work = sum(len(node.parts) + 3 for node in nodes)

    def _change(self, node: _Node, parts: Sequence[Any]) -> None:
        before, node.parts = node.parts, parts
        if node.is_settled:
            self._unsettle()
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
                self._splice(node, before, first, last + 1, last + 1)
            return
        shorter = min(len(parts), len(before))
        start = next(compress(count(), map(is_not, parts, before)), shorter)
        from_end = map(is_not, reversed(parts), reversed(before))
        same_end = min(next(compress(count(), from_end), shorter), shorter - start)
        self._splice(node, before, start, len(before) - same_end, len(parts) - same_end)
        if not before and (is_table or _has_gap(node.items)):
            self._room = 0  # It may be huge: do not hold on to the one that it replaces.

    def _splice(
        self, node: _Node, before: Sequence[Any], start: int, old_end: int, new_end: int
    ) -> None:
        parts = node.parts[start:new_end]
        if node.shape.kind in ("object", "record"):
            values = [
                printable(part)
                if index % 2 == 0 and type(part) is str
                else self.value_of(part, True)
                for index, part in enumerate(parts, start)
            ]
        else:
            values = [self.value_of(part, True) for part in parts]
        self.work += _WORK_PER_NEW_PART * len(values)
        self.items_written += len(values)
        if node.has_objects:
            self.dropped += before[start:old_end]
        for part, value in zip(parts, values, strict=True):
            if isinstance(value, int):
                node.has_objects = True
            elif value[:1] == "<" and not issubclass(type(part), _NAMESPACES):
                node.may_linger = False  # A function, say, may be keeping other objects alive.
        old = node.items[start:old_end]
        if values != old:
            node.items[start:old_end] = values
            self._emit(("items", node.number, start, len(old), values))

    def needs_sweep(self) -> bool:
        """Objects that nothing reaches may linger, but only where the program cannot tell."""
        find, seen = self._nodes.get, set()
        waiting = list(filter(None, map(find, map(id, self.dropped))))
        self.dropped.clear()
        while waiting:
            node = waiting.pop()
            if node not in seen and not issubclass(type(node.value), type):
                seen.add(node)
                if not node.may_linger or getweakrefcount(node.value):
                    return True
                if node.has_objects:
                    waiting += filter(None, map(find, map(id, node.parts)))
        return self._room <= 0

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
        self._changes_on_read = False
        for node in reached.values():
            self._watch(node)
        settled = set(self._settled)
        if settled.issubset(self._watched):
            self._watched = [node for node in self._watched if node not in settled]
        else:
            self._settle([])
        self._room = _SPARE_OBJECTS + len(reached) // 2
        self._nodes = reached
        self.dropped.clear()


def _has_gap(items: list[Value]) -> bool:
    """It stands after the first items, which come in tens."""
    return any(type(item) is str and item[:1] == GAP for item in items[_LARGE::10])
