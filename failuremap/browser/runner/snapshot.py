"""Noting the interpreter's state before a job, and putting it back afterwards."""

import csv
import decimal
import gc
import locale
import logging
import os
import random
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from failuremap.browser.lessons import BROWSER_PACKAGES
from failuremap.browser.runner.halting import MONITORING
from failuremap.debugger.recording.libraries import is_library_file
from failuremap.runner.child.surroundings import restore_environment

# What the jobs themselves change, or any program can change without an import.
_ALWAYS_REACHED = {"sys", "os", "json", "encoder", "linecache", "logging", "warnings", "copyreg"}
_IMMUTABLE_TYPE = 1 << 8
_CONTEXT_FIELDS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")


class Snapshot:
    """It keeps the names of every module. Of those that the code imports, whose dotted names are
    made of `words`, it also keeps the contents of their classes, objects and containers."""

    def __init__(self, words: Collection[str]) -> None:
        self.modules = sys.modules.copy()
        self._tables: list[tuple[dict[Any, Any], dict[Any, Any]]] = []
        self._undo: list[Callable[[], object]] = []
        self._seen: set[int] = set()
        reached = {*_ALWAYS_REACHED, *words, *(f"_{word}" for word in words)}
        for name, module in self.modules.items():
            if isinstance(module, ModuleType):
                self._tables.append((names := vars(module), names.copy()))
                if name.partition(".")[0] in reached and reached.issuperset(name.split(".")):
                    for value in names.values():
                        self.keep(value)
        self.keep(logging.Logger.manager)
        self._keep_settings()

    def keep(self, value: Any) -> None:
        kind = type(value)
        if kind is FunctionType or id(value) in self._seen or value is sys.modules:
            return
        self._seen.add(id(value))
        if kind is dict:
            self._tables.append((value, value.copy()))
        elif kind is list:
            self._undo.append(partial(value.__setitem__, slice(None), value.copy()))
        elif kind is set:
            self._undo += [value.clear, partial(value.update, value.copy())]
        elif issubclass(kind, type):
            if not value.__flags__ & _IMMUTABLE_TYPE:
                self._undo.append(partial(_restore_class, value, dict(vars(value))))
        elif kind.__dictoffset__ and not issubclass(kind, ModuleType):
            with suppress(AttributeError):
                self.keep(object.__getattribute__(value, "__dict__"))

    def drop_new_modules(self) -> list[str]:
        """Give the names of the libraries among them. NumPy cannot be loaded twice, and stays."""
        libraries = []
        for name in [name for name in sys.modules if name not in self.modules]:
            if name.partition(".")[0] in BROWSER_PACKAGES:
                self.modules[name] = module = sys.modules[name]
                parent, _, child = name.rpartition(".")
                if parent in sys.modules:
                    self._undo.append(partial(setattr, sys.modules[parent], child, module))
            elif not is_learners(sys.modules.pop(name)):
                libraries.append(name)
        return libraries

    def restore(self) -> None:
        """The tables come first, and by their own methods: any built-in may have been replaced."""
        for table, before in self._tables:
            table.update(before)
        self.drop_new_modules()
        sys.modules.update(self.modules)
        for table, before in self._tables:
            if len(table) != len(before):
                for key in table.keys() - before.keys():
                    del table[key]
        for undo in self._undo:
            undo()
        logging.root.setLevel(logging.root.level)  # Each logger remembers which levels are on.

    def _keep_settings(self) -> None:
        default = decimal.DefaultContext
        self._undo += [
            partial(sys.setrecursionlimit, sys.getrecursionlimit()),
            partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits()),
            partial(_free_tools_but, [tool for tool in range(6) if MONITORING.get_tool(tool)]),
            partial(restore_environment, dict(os.environ)),
            partial(random.setstate, random.getstate()),
            partial(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL)),
            partial(csv.field_size_limit, csv.field_size_limit()),
            partial(gc.set_threshold, *gc.get_threshold()),
            gc.enable if gc.isenabled() else gc.disable,
            partial(setattr, default, "traps", dict(default.traps)),
            *(partial(setattr, default, name, getattr(default, name)) for name in _CONTEXT_FIELDS),
        ]
        if generator := sys.modules.get("numpy.random"):
            self._undo.append(partial(generator.set_state, generator.get_state()))


def is_learners(module: object) -> bool:
    """Whether a module is neither built in nor installed."""
    names = vars(module) if isinstance(module, ModuleType) else {}
    file = names.get("__file__") or "__path__" in names and next(iter(names["__path__"]), None)
    return isinstance(file, str) and not is_library_file(file)


def _restore_class(kind: type, before: dict[str, Any]) -> None:
    now = vars(kind)
    for name in now.keys() - before.keys():
        type.__delattr__(kind, name)
    for name, value in before.items():
        if now.get(name, before) is not value:
            type.__setattr__(kind, name, value)


def _free_tools_but(kept: list[int]) -> None:
    """A debugger or profiler that was halted is still installed."""
    for tool in range(6):
        if tool not in kept:
            MONITORING.free_tool_id(tool)
