"""Making an interpreter ready for the next job of its series, or finding that it cannot be."""

import _thread
import builtins
import gc
import sys
from types import ModuleType
from typing import Any

from failuremap.runner.child.loading import Loader
from failuremap.runner.child.surroundings import Surroundings

_ABSENT = object()


class Checkpoint:
    """How things stand before a job.

    A change deep inside another module's data goes unnoticed, which is why a series holds only
    one program, and why its findings are confirmed in a process of their own.
    """

    def __init__(self) -> None:
        self._surroundings = Surroundings()
        self._ways_to_ask = builtins.input, sys.breakpointhook
        self._threads = _thread._count()
        modules = (module for module in sys.modules.values() if type(module) is ModuleType)
        self._names = [(vars(module), vars(module).copy()) for module in modules]

    def restore(self) -> bool:
        """Unload the program, and say whether it has left the rest of Python as it was."""
        for loader in [finder for finder in sys.meta_path if isinstance(finder, Loader)]:
            loader.unload()
            sys.meta_path.remove(loader)
        self._surroundings.restore(thoroughly=True)
        builtins.input, sys.breakpointhook = self._ways_to_ask
        gc.collect()
        return _thread._count() <= self._threads and all(
            _is_unchanged(now, before) for now, before in self._names
        )


def _is_unchanged(now: dict[str, Any], before: dict[str, Any]) -> bool:
    """Importing a submodule, or giving a warning, adds a name without changing anything."""
    return all(now.get(name, _ABSENT) is value for name, value in before.items()) and all(
        isinstance(now[name], ModuleType) or name.startswith("__")
        for name in now.keys() - before.keys()
    )
