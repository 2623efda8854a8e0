"""Running a case in this very process, where `%debug`, `pdb` and breakpoints can reach it."""

import types
from copy import deepcopy
from typing import Any

from failuremap.core.backend import backend
from failuremap.core.names import CELL_FILE, CELL_MODULE, DRIVER_FILE
from failuremap.core.source import runnable
from failuremap.core.values import Args
from failuremap.model import Program
from failuremap.runner.child.loading import finished, new_module, remember_lines


def module_of(program: Program, *, driven: bool) -> types.ModuleType:
    return _executed(CELL_MODULE, CELL_FILE, runnable(program.text, driven=driven))


def observe_here(module: types.ModuleType, driver: str, args: Args) -> Any:
    if not driver:
        return module.solve(*deepcopy(args))
    # With the program's own builtins, the driver's imports reach the learner's copy of a library.
    observer = _executed("failuremap_driver", DRIVER_FILE, driver, vars(module).get("__builtins__"))
    answer = observer.observe(module, *deepcopy(args))
    if not isinstance(answer, types.CoroutineType):
        return answer
    return backend().with_own_event_loop(lambda: finished(answer))


def _executed(name: str, file: str, source: str, built_in: object = None) -> types.ModuleType:
    module = new_module(name, file)
    if built_in:
        vars(module)["__builtins__"] = built_in
    remember_lines(file, source)
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module
