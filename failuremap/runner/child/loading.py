"""Loading a program from its texts, as often as there are cases."""

import linecache
import os
import sys
import types
from collections.abc import Callable, Mapping
from importlib.machinery import FrozenImporter, ModuleSpec, SourceFileLoader
from typing import Any

from failuremap.core.names import CELL_FILE, CELL_MODULE, DRIVER_FILE
from failuremap.runner.child.faults import LoadFailure, explain, explain_syntax


class _Notebook:
    """What `get_ipython()` gives in a check: a magic inside a function does nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **keywords: None


_NOTEBOOK_NAMES = {"display": lambda *values, **_: print(*values), "get_ipython": _Notebook}


def remember_lines(file: str, source: str) -> None:
    linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)


def new_module(name: str, file: str) -> types.ModuleType:
    """A registered module, as dataclasses and pickle expect."""
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = file
    return module


def compile_file(source: str, file: str = CELL_FILE, flags: int = 0) -> types.CodeType:
    try:
        code: types.CodeType = compile(source, file, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise LoadFailure(explain_syntax(error, file)) from None
    return code


def write_files(files: Mapping[str, str | bytes], folder: str = "program") -> str:
    """A folder with the program in it, for code that reads the data files beside it."""
    folder = os.path.abspath(folder)
    for name, content in files.items():
        path = os.path.join(folder, *name.split("/"))
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
    return folder


def _forget_modules_hidden_by(files: Mapping[str, str]) -> None:
    """As in a new interpreter, a file hides a module of its name, from other modules too."""
    tops = {name.partition("/")[0].removesuffix(".py") for name in files if name.endswith(".py")}
    if not tops.isdisjoint(sys.stdlib_module_names):
        tops |= sys.stdlib_module_names - {"encodings", "importlib"}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in tops and not _is_part_of_the_interpreter(module):
            del sys.modules[name]


def _is_part_of_the_interpreter(module: object) -> bool:
    return getattr(getattr(module, "__spec__", None), "origin", None) in ("built-in", "frozen")


class Loader:
    """Compiles each file once. It is also the import hook through which they find one another."""

    def __init__(
        self,
        files: Mapping[str, str],
        module: str = CELL_MODULE,
        driver: str = "",
        compiler: Callable[[str, str], types.CodeType] | None = None,
    ) -> None:
        self.files = files
        self._module, self._driver = module, driver
        self._code: dict[str, types.CodeType] = {}
        self._loaded: list[str] = []
        self._compile = compiler or compile_file
        if module != CELL_MODULE:
            self._folder = write_files(files)
            _forget_modules_hidden_by(files)
            sys.meta_path.insert(0, self)

    def load(self, inside: dict[str, Any] | None = None) -> Callable[..., Any]:
        """Run the program anew, as an import would, and give the function that takes a case.

        A cell has a namespace of its own, unless it is to run `inside` a script's.
        """
        self.unload()
        try:
            if self._module == CELL_MODULE:
                program = self._run_cell(inside)
            else:
                program = __import__(self._module)
            if self._driver:
                return self._observer(program)
        except LoadFailure:
            raise
        except BaseException as error:
            kind, message, *rest = explain(error, self.files)
            when = "before solve was called" if not self._driver else "while it was being imported"
            raise LoadFailure((kind, f"stopped {when}: it {message}", *rest)) from None
        solve: Callable[..., Any] | None = (inside or vars(program)).get("solve")
        if not callable(solve):
            raise LoadFailure(("missing", "defines no function named solve. Keep that name."))
        return solve

    @property
    def modules(self) -> list[types.ModuleType]:
        """Those of the program, and its driver."""
        return [sys.modules[name] for name in self._loaded if name in sys.modules]

    def unload(self) -> None:
        while self._loaded:
            sys.modules.pop(self._loaded.pop(), None)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        file = next((f for f in (f"{stem}/__init__.py", f"{stem}.py") if f in self.files), None)
        is_ours = name.partition(".")[0] == self._module
        if file is None and not (is_ours and any(f.startswith(f"{stem}/") for f in self.files)):
            return None
        if FrozenImporter.find_spec(name) or name in sys.builtin_module_names:
            return None
        loader: Any = SourceFileLoader(name, os.path.join(self._folder, file or f"{stem}/none"))
        loader.get_code = lambda _: self._compiled(file or stem, self.files.get(file or "", ""))
        spec = ModuleSpec(name, loader, origin=loader.path)
        spec.has_location = True
        if file != f"{stem}.py":
            spec.submodule_search_locations = [os.path.join(self._folder, stem)]
        self._loaded.append(name)
        return spec

    def _compiled(self, file: str, source: str) -> types.CodeType:
        if file not in self._code:
            remember_lines(file, source)
            self._code[file] = self._compile(source, file)
        return self._code[file]

    def _run_cell(self, inside: dict[str, Any] | None) -> types.ModuleType:
        module = new_module(CELL_MODULE, CELL_FILE)
        names = vars(module) if inside is None else inside
        names.update(_NOTEBOOK_NAMES | names)
        own_name, names["__name__"] = names["__name__"], CELL_MODULE
        try:
            exec(self._compiled(CELL_FILE, self.files[CELL_FILE]), names)
        except SystemExit:  # A script may end so, once it has defined its function.
            if "solve" not in names:
                raise
        names["__name__"] = own_name
        return module

    def _observer(self, program: types.ModuleType) -> Callable[..., Any]:
        driver = new_module("failuremap_driver", DRIVER_FILE)
        self._loaded.append(driver.__name__)
        exec(self._compiled(DRIVER_FILE, self._driver), vars(driver))
        return lambda *case: finished(driver.observe(program, *case))


def finished(answer: Any) -> Any:
    """A driver may be `async`; each case then gets an event loop of its own."""
    if not isinstance(answer, types.CoroutineType):
        return answer
    import asyncio

    return asyncio.run(answer)
