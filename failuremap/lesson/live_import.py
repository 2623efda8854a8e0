"""A project's saved files as the kernel imports them: from source, and anew after each save."""

import builtins
import gc
import importlib
import linecache
import re
import sys
import types
from collections.abc import Collection, Iterator, Mapping, MutableMapping
from contextlib import contextmanager, suppress
from enum import Enum
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any, NoReturn

from failuremap.core.errors import InputError
from failuremap.model.origin import OWN_COPY
from failuremap.model.program_files import files_under


class _FromSource(SourceFileLoader):
    """Cached bytecode can outlive an edit that keeps the size and falls in the same second."""

    def __init__(self, name: str, path: str, built_in: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._built_in = built_in

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module)["__builtins__"] = self._built_in
        super().exec_module(module)

    def get_code(self, fullname: str) -> types.CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Gone:
    """Stands in for a name that the saved files no longer give, so that no old code runs."""

    def __init__(self, origin: tuple[str, str], problem: str) -> None:
        self.origin, self._problem = origin, problem

    def __call__(self, *args: Any, **keywords: Any) -> NoReturn:
        raise InputError(self._problem)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else InputError(self._problem)

    def __repr__(self) -> str:
        return f"<{self._problem}>"


class LivePackage:
    """The import hook for one package. Of two lessons on it, the one opened last has the name.

    Top-level modules that are kept `apart` answer only to their names with `OWN_COPY` before
    them. Their own import statements are led there too, so their code needs no change.
    """

    def __init__(self, folder: Path, name: str, apart: Collection[str] = ()) -> None:
        self.folder, self.name = folder, name
        self._prefix = OWN_COPY if apart else ""
        self._tops = {name, *apart}
        self._built_in = vars(builtins) | {"__import__": self._import} if apart else vars(builtins)
        self._saved = self._snapshot()
        self._classes: set[type] = set()
        self._old: dict[str, object] = {}
        self._problem = ""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not self._gives(name):
            return None
        found = PathFinder.find_spec(
            name.removeprefix(self._prefix).rpartition(".")[2], path or [str(self.folder)]
        )
        if found and found.origin and found.origin.endswith(".py"):
            return spec_from_file_location(
                name,
                found.origin,
                loader=_FromSource(name, found.origin, self._built_in),
                submodule_search_locations=found.submodule_search_locations,
            )
        if not found or found.origin:
            return None
        folder = self.folder.joinpath(*name.removeprefix(self._prefix).split("."))
        without_init = ModuleSpec(name, None, is_package=True)
        without_init.submodule_search_locations = [str(folder)]
        return without_init

    def install(self, names: MutableMapping[str, Any]) -> None:
        sys.meta_path[:] = [self, *(hook for hook in sys.meta_path if not self._replaces(hook))]
        self._reload(names)

    def refresh(self, names: MutableMapping[str, Any]) -> bool:
        """After a save, point the notebook's `names` at the new code, and say if there was one."""
        if self not in sys.meta_path or (saved := self._snapshot()) == self._saved:
            return False
        self._saved = saved
        self._reload(names)
        return True

    def remark_on(self, cell: str, names: Mapping[str, Any]) -> str:
        """Once for each object: that the cell, now run, used one that the old code made."""
        words = set(re.findall(r"\w+", cell))
        used = [n for n in sorted(words & self._old.keys()) if self._old.pop(n) is names.get(n)]
        if not used:
            return ""
        if self._problem:
            return f"{self._problem} Until that is fixed, the old code runs for {', '.join(used)}."
        return (
            f"{self.name} has changed. Your objects ({', '.join(used)}) now run the new code, but "
            "keep the data that the old code gave them: make them again."
        )

    @contextmanager
    def fresh(self) -> Iterator[types.ModuleType]:
        """A copy of the package that shares no state with the notebook's."""
        notebooks = self._unload()
        sys.meta_path.insert(0, self)
        try:
            yield importlib.import_module(self._prefix + self.name)
        finally:
            sys.meta_path.remove(self)
            self._unload()
            sys.modules.update(notebooks)

    def _gives(self, module: str) -> bool:
        top = module.partition(".")[0]
        return top.startswith(self._prefix) and top.removeprefix(self._prefix) in self._tops

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> types.ModuleType:
        is_ours = level == 0 and name.partition(".")[0] in self._tops
        return __import__(self._prefix * is_ours + name, globals, locals, fromlist, level)

    def _replaces(self, hook: object) -> bool:
        return isinstance(hook, LivePackage) and hook.name == self.name

    def _snapshot(self) -> dict[str, bytes]:
        found = {}
        for name in files_under(self.folder):
            if name.endswith(".py") and name.removesuffix(".py").partition("/")[0] in self._tops:
                with suppress(OSError):
                    found[name] = (self.folder / name).read_bytes()
        return found

    def _unload(self) -> dict[str, types.ModuleType]:
        importlib.invalidate_caches()
        for file in [file for file in linecache.cache if file.startswith(str(self.folder))]:
            del linecache.cache[file]
        loaded = [name for name in sys.modules if self._gives(name)]
        return {name: sys.modules.pop(name) for name in loaded}

    def _reload(self, names: MutableMapping[str, Any]) -> None:
        old = self._unload()
        problems = []
        for name, value in list(names.items()):
            if origin := _origin(name, value, old):
                try:
                    names[name] = _find(*origin)
                except Exception as error:
                    problems.append(self._explain(error))
                    names[name] = _Gone(origin, problems[-1])
        members = (member for module in old.values() for member in vars(module).values())
        self._classes |= {m for m in members if isinstance(m, type) and m.__module__ in old}
        self._old = {n: v for n, v in names.items() if type(v) in self._classes and n[0] != "_"}
        problems += self._renew_objects()
        for name, value in list(names.items()):
            if isinstance(value, types.MethodType) and value.__func__.__module__ in old:
                names[name] = getattr(value.__self__, value.__name__, value)
        self._problem = next(iter(problems), "")

    def _renew_objects(self) -> list[str]:
        """Give each object of an old class the new one. Enum members must stay what they are."""
        objects = [o for o in gc.get_objects() if type(o) in self._classes] if self._classes else []
        for item in objects:
            try:
                renewed = _find(type(item).__module__, type(item).__qualname__)
            except AttributeError:
                continue
            except Exception as error:
                return [self._explain(error)]
            if not isinstance(item, Enum):
                with suppress(TypeError):  # Its slots have changed.
                    object.__setattr__(item, "__class__", renewed)
        self._classes.clear()
        return []

    def _explain(self, error: Exception) -> str:
        told = f"{type(error).__name__}: {error}"
        return f"{self.name} cannot be imported as it is saved. {told.rstrip('.')}."


def _origin(name: str, value: Any, old: dict[str, types.ModuleType]) -> tuple[str, str] | None:
    """The module, and the name in it, from which the notebook took a value."""
    if isinstance(value, _Gone):
        return value.origin
    if isinstance(value, types.ModuleType):
        return (value.__name__, "") if value.__name__ in old else None
    for module_name, module in old.items():
        for its_name, member in vars(module).items():
            if member is value and not its_name.startswith("__"):
                is_its_own = callable(value) and getattr(value, "__module__", "") == module_name
                if is_its_own or (its_name == name and not callable(value)):
                    return module_name, its_name
    return None


def _find(module: str, name: str) -> Any:
    found: Any = importlib.import_module(module)
    for part in filter(None, name.split(".")):
        found = getattr(found, part)
    return found
