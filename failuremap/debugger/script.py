"""Running a script or a module in this process, as Python would."""

import builtins
import os
import runpy
import sys
from contextlib import suppress
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder, SourceFileLoader
from pkgutil import get_importer
from types import ModuleType
from typing import Any

from failuremap.debugger.session import Session

_runpy: Any = runpy  # Its public functions take `__main__` away again while threads still need it.


def run_as_main(session: Session, target: str, args: tuple[str, ...], *, is_module: bool) -> Any:
    """Give what Python would exit with. `session` is left open, for threads and `atexit`."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    sys.argv = ["-m" if is_module else target, *args]
    path = os.path.abspath(target)
    is_archive = not is_module and get_importer(path) is not None  # A folder or a zip file.
    folder = path if is_archive else os.path.dirname(os.path.realpath(path))
    if is_archive or not sys.flags.safe_path:
        sys.path[: not sys.flags.safe_path] = [os.getcwd() if is_module else folder]
        _unload_namesakes(sys.path[0])
    session.__enter__()
    try:
        if is_module or is_archive:
            _runpy._run_module_as_main(target if is_module else "__main__", is_module)
        else:
            loader = SourceFileLoader("__main__", path)
            vars(main).update(__file__=path, __loader__=loader, __cached__=None)
            exec(compile(loader.get_data(path), path, "exec", dont_inherit=True), vars(main))
    except SystemExit as leaving:
        if leaving.code not in (None, 0):
            session.fail(leaving)
        return leaving.code
    except BaseException as error:
        session.fail(error)
        flush_streams()
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    return 0


def flush_streams() -> None:
    """So that what follows comes after the program's output, where both go to one pipe."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()


def _unload_namesakes(folder: str) -> None:
    """The program's own `random.py` must win over the one that we have imported."""
    for package in {name.partition(".")[0] for name in sys.modules} - {"__main__", "failuremap"}:
        own = PathFinder.find_spec(package, [folder])
        is_fixed = BuiltinImporter.find_spec(package) or FrozenImporter.find_spec(package)
        if own and own.loader and not is_fixed:
            for name in [name for name in sys.modules if name.partition(".")[0] == package]:
                del sys.modules[name]
