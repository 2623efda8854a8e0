"""Whether a loaded package is still as it was, so that the next case need not load it again."""

import copyreg
import gc
import sys
from collections.abc import Callable
from functools import cache
from operator import is_
from types import BuiltinFunctionType, CodeType, ModuleType
from typing import Any

_DEFINED_IN_PYTHON = 1 << 9
_CACHED_FUNCTION = type(cache(int))
_IMMUTABLE = (str, bytes, int, float, bool, type(None), CodeType)
# What a built-in type of these modules holds is immutable, or shown to the garbage collector.
_TRANSPARENT = {
    "builtins", "collections", "functools", "operator", "types", "typing", "re", "datetime",
    "decimal", "zoneinfo", "weakref", "_collections", "_thread",
}  # fmt: skip


class PackageState:
    """Notes what each object of a package refers to. Any change to it alters one of these."""

    def __init__(self, modules: list[ModuleType]) -> None:
        self._objects: list[object] = []
        self._clear_caches: list[Callable[[], None]] = []
        self._is_visible = self._find_objects(modules)
        self._references = self._look()

    def is_unchanged(self) -> bool:
        now, before = self._look(), self._references
        return self._is_visible and len(now) == len(before) and all(map(is_, now, before))

    def _look(self) -> list[object]:
        for clear in self._clear_caches:
            clear()
        return gc.get_referents(*self._objects)

    def _find_objects(self, modules: list[ModuleType]) -> bool:
        """False if one keeps a state that cannot be seen, as an iterator or an open file does."""
        own = {module.__name__ for module in modules}
        seen = {id(vars(m)) for m in sys.modules.values() if isinstance(m, ModuleType)}
        seen -= {id(vars(module)) for module in modules}
        seen |= {id(vars(m)[name]) for m in modules for name in ("__spec__", "__loader__")}
        transparent: set[type] = set()
        waiting: list[Any] = [vars(module) for module in modules]
        while waiting:
            item = waiting.pop()
            kind = type(item)
            if kind in _IMMUTABLE or id(item) in seen:
                continue
            seen.add(id(item))
            # `Surroundings` watches the loggers, and what `isinstance` remembers changes nothing.
            if kind.__module__ in ("logging", "_abc"):
                continue
            if issubclass(kind, type):
                if item.__module__ not in own:
                    continue
                vars(copyreg)["_slotnames"](item)  # Or the first copy would note this in the class.
            if kind not in transparent and not _is_transparent(kind):
                return False
            transparent.add(kind)
            if kind is _CACHED_FUNCTION:
                self._clear_caches.append(item.cache_clear)
            self._objects.append(item)
            waiting += gc.get_referents(item)
        return True


def _is_transparent(kind: type) -> bool:
    return all(
        base.__module__ in _TRANSPARENT and base is not bytearray and "__next__" not in vars(base)
        for base in kind.__mro__
        if not base.__flags__ & _DEFINED_IN_PYTHON
        or isinstance(vars(base).get("__new__"), BuiltinFunctionType)
    )
