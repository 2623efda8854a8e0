"""Reading the parts of an object, by way of built-in types and never through its own methods."""

import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, compress, islice
from operator import is_not
from typing import Any

from failuremap.debugger.recording import tables
from failuremap.debugger.recording.events import GAP
from failuremap.debugger.recording.libraries import is_installed, is_library
from failuremap.debugger.recording.text import (
    Label,
    about,
    class_attribute,
    label,
    module_of,
    name_of,
    writer_for,
)

# Every part that is kept is compared at every step, so long containers keep only their two ends:
# (most kept whole, first, last). Rows cost more to watch than numbers and strings.
_FLAT, _NESTED = (250, 50, 10), (100, 20, 5)
SCALARS = {id(kind) for kind in (int, float, str, bool, bytes, type(None))}
_SHORT = _NESTED[0]
_MOST_DECISIONS = 1_000
_FIELD_DESCRIPTORS = (types.GetSetDescriptorType, types.MemberDescriptorType)
_PLAIN_MODULES = {"builtins", "collections", "collections.abc", "abc", "typing", "types"}
_HIDDEN = [Label(GAP)] * 2
_RUNNING = {types.GeneratorType, types.CoroutineType, types.AsyncGeneratorType}

Parts = list[Any]
Reader = Callable[[Any], Sequence[Any]]
_flatten = chain.from_iterable

# It holds classes, so the heap empties it whenever they could be freed.
decisions: dict[int, tuple[Sequence[Any], Any]] = {}


class Shape:
    """How to read objects of one type.

    One that `may_linger` is plain data: nobody can tell if it is freed a little late.
    A defaultdict or an iterator `changes_on_read`.
    `container` gives the plain list, set or dict that holds all of an object's parts, if any does.
    """

    def __init__(self, kind: str, read: Reader, *, fixed: bool = False) -> None:
        self.kind, self.read, self.fixed = kind, read, fixed
        self.may_linger = self.changes_on_read = False
        self.container: Callable[[Any], Any] | None = None


def shape_of(kind: type) -> Shape:
    shape = _shape_of(kind)
    finalized = any("__del__" in about(base, "__dict__") for base in about(kind, "__mro__"))
    is_plain = all(
        module_of(base) in _PLAIN_MODULES or not is_installed(module_of(base))
        for base in about(kind, "__mro__")
    )
    hides_more = shape.kind in ("opaque", "table") or issubclass(kind, BaseException)
    shape.may_linger = is_plain and not (finalized or hides_more)
    shape.changes_on_read = shape.kind == "opaque" or issubclass(kind, defaultdict)
    if kind is list or kind is set or kind is dict:
        shape.container = lambda value: value
    elif _is_plain_class(kind):
        shape.container = class_attribute(kind, "__dict__").__get__
    return shape


def _is_plain_class(kind: type) -> bool:
    *bases, _ = about(kind, "__mro__")
    own = not any(is_library(module_of(base)) for base in bases)
    return own and type(class_attribute(kind, "__dict__")) is types.GetSetDescriptorType


def _shape_of(kind: type) -> Shape:
    if read := tables.reader_for(kind):
        return Shape("table", read)
    if issubclass(kind, dict):
        return Shape("dict", _dict_reader(kind))
    if issubclass(kind, tuple):
        names = class_attribute(kind, "_fields")
        if type(names) is tuple:
            return Shape(
                "record",
                lambda value: [*_flatten(zip(names, tuple.__iter__(value), strict=False))],
                fixed=True,
            )
        return Shape("tuple", _items_reader(tuple), fixed=True)
    if kind is list:
        return Shape("list", _read_list)
    for base in (list, deque, bytearray):
        if issubclass(kind, base):
            return Shape("list", _items_reader(base))
    if issubclass(kind, set):
        return Shape("set", _items_reader(set))
    if issubclass(kind, frozenset):
        return Shape("set", _items_reader(frozenset), fixed=True)
    if issubclass(kind, type) or kind is types.ModuleType:
        return Shape("object", shared_data)
    if read := _fields_reader(kind):
        return Shape("object", read)
    return Shape("opaque", lambda _: (), fixed=True)


def title_of(value: Any) -> str:
    kind = type(value)
    if issubclass(kind, type):
        return f"class {name_of(value)}"
    if kind is types.ModuleType:
        return f"module {vars(value).get('__name__')}"
    return f"{name_of(kind)} {value.__name__}" if _is_running(kind) else name_of(kind)


def _is_running(kind: type) -> bool:
    return any(kind is running for running in _RUNNING)


def _ends(size: int, sample: Any) -> tuple[int, int] | None:
    most, first, last = _FLAT if id(type(sample)) in SCALARS else _NESTED
    return (first, last) if size > most else None


def _read_list(value: list[Any]) -> list[Any]:
    """What `_items_reader` would give, but faster: lists are most of what is watched."""
    if len(value) <= _SHORT or not (ends := _ends(len(value), value[0])):
        return value[:]
    first, last = ends
    return value[:first] + [_gap(len(value) - first - last)] + value[-last:]


@lru_cache(maxsize=1024)
def _gap(size: int) -> Label:
    return Label(f"{GAP}{size}")


def _items_reader(base: Any) -> Reader:
    length, forwards = base.__len__, base.__iter__
    backwards = getattr(base, "__reversed__", None)

    def read(value: Any) -> Sequence[Any]:
        size = length(value)
        if size <= _SHORT or not (ends := _ends(size, next(forwards(value)))):
            return [*forwards(value)]
        tail = [*islice(backwards(value), ends[1])][::-1] if backwards else []
        gap = _gap(size - ends[0] - len(tail))
        return [*islice(forwards(value), ends[0]), gap, *tail]

    return read


def _dict_reader(kind: type) -> Reader:
    items: Any = OrderedDict.items if issubclass(kind, OrderedDict) else dict.items

    def read(value: Any) -> list[Any]:
        pairs = items(value)
        size = len(pairs)
        if size <= _SHORT or not (ends := _ends(size, next(iter(pairs))[1])):
            return [*_flatten(pairs)]
        tail = [*islice(reversed(pairs), ends[1])][::-1]
        gap = _gap(size - sum(ends))
        return [*_flatten(islice(pairs, ends[0])), gap, gap, *_flatten(tail)]

    fields = None if is_library(module_of(kind)) else _fields_reader(kind)
    if fields is None:
        return read

    def read_with_fields(value: Any) -> list[Any]:
        own = list(fields(value))
        own[::2] = [label(f".{name}") for name in own[::2]]
        return read(value) + own

    return read_with_fields


def _fields_reader(kind: type) -> Reader | None:
    """None if there is nothing to read. A library's object shows only its public data."""
    library = is_library(module_of(kind))
    dictionary = class_attribute(kind, "__dict__")
    if not any(type(dictionary) is safe for safe in _FIELD_DESCRIPTORS):
        dictionary = None
    slots = [
        (name, slot)
        for base in reversed(about(kind, "__mro__"))
        if "__slots__" in about(base, "__dict__")
        for name, slot in about(base, "__dict__").items()
        if type(slot) is types.MemberDescriptorType
    ]
    if issubclass(kind, BaseException):
        slots.insert(0, ("args", vars(BaseException)["args"]))
    if dictionary is None and not slots:
        return None
    # What all instances share is a classic hiding place for state.
    shared = ["__class__", kind] if not library and _shares_state(kind) else []

    def read(value: Any) -> list[Any]:
        if not slots and dict.__len__(fields := dictionary.__get__(value)) <= _SHORT:
            return [*_flatten(dict.items(fields)), *shared]
        parts: list[Any] = []
        for name, slot in slots:
            with suppress(AttributeError):
                parts += (name, slot.__get__(value))
        if dictionary is not None:
            parts += _flatten(islice(dict.items(dictionary.__get__(value)), _SHORT))
        return parts + shared

    def read_public(value: Any) -> list[Any]:
        parts = read(value)
        public = _chosen(value, _is_public_data, parts[::2], parts[1::2])
        return public if public and len(public) == len(parts) else public + _HIDDEN

    if kind is types.SimpleNamespace or issubclass(kind, dict) or _is_plain_class(kind):
        return read
    # Without fields, its data may be in a base that is written in C. It must not look empty.
    return read_public if library else lambda value: read(value) or _HIDDEN


def _decided(key: int, grounds: Sequence[Any], decide: Callable[[], Any]) -> Any:
    """What was last decided under this key, if it was on the very same grounds."""
    earlier, decision = decisions.get(key, ((), None))
    if decision is None or len(grounds) != len(earlier) or any(map(is_not, grounds, earlier)):
        if len(decisions) > _MOST_DECISIONS:
            decisions.clear()
        _, decision = decisions[key] = grounds, decide()
    return decision


def _chosen(
    owner: Any, is_wanted: Callable[[Any, Any], bool], names: Parts, values: Parts
) -> Parts:
    """Names and values in turn. `is_wanted` is slow, and may look only at a value's type."""
    grounds = (is_wanted, *names, *map(type, values))
    wanted = _decided(id(owner), grounds, lambda: [*map(is_wanted, names, values)])
    return [*_flatten(compress(zip(names, values, strict=True), wanted))]


def _is_public_data(name: Any, value: Any) -> bool:
    if type(name) is not str or name.startswith("_"):
        return False
    kind = type(value)
    container = issubclass(kind, dict | list | tuple | set | frozenset | deque)
    return container or bool(writer_for(kind)) or not is_library(module_of(kind))


def _shares_state(kind: type) -> bool:
    defaults = class_attribute(kind, "__dataclass_fields__") or ()
    return any(name not in defaults for name in shared_data(kind)[::2])


def shared_data(owner: Any) -> list[Any]:
    """The names and values of the data in one of the program's classes or modules."""
    found: dict[Any, Any] = {}
    if type(owner) is types.ModuleType:
        found |= vars(owner)
    else:
        bases = about(owner, "__mro__")
        for namespace in _decided(id(bases), bases, lambda: _own_namespaces(bases)):
            found |= namespace.copy()
    return _chosen(owner, _is_data, [*found], [*found.values()])[: 2 * _SHORT]


def _own_namespaces(bases: tuple[type, ...]) -> list[Any]:
    return [about(base, "__dict__") for base in bases[::-1] if not is_library(module_of(base))]


def _is_data(name: Any, value: Any) -> bool:
    kind = type(value)
    if type(name) is not str or name.startswith(("__", "_abc_", "_field")) or is_code(value):
        return False
    return class_attribute(kind, "__get__") is None and module_of(kind) != "__future__"


def is_code(value: Any) -> bool:
    """A function, class, module or type hint."""
    kind = type(value)
    if kind is types.ModuleType or kind is types.FunctionType or issubclass(kind, type):
        return True
    return callable(value) and is_library(module_of(kind))


def holds_data(owner: Any) -> bool:
    """Whether a class or module is the program's own, and has data worth unfolding."""
    if type(owner) is types.ModuleType:
        name = vars(owner).get("__name__")
        return type(name) is str and not is_library(name) and bool(shared_data(owner))
    is_class = issubclass(type(owner), type)
    return is_class and not writer_for(owner) and _shares_state(owner)
