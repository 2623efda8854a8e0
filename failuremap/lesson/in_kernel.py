"""Running a case in this very process, where `%debug`, `pdb` and breakpoints can reach it."""

import types
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from typing import Any

from failuremap.cell_code import runnable
from failuremap.execution import CELL_FILE, CELL_MODULE, DRIVER_FILE
from failuremap.execution.loading import finished, new_module, remember_lines
from failuremap.host import IN_BROWSER
from failuremap.model import Program
from failuremap.values import Args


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
    if IN_BROWSER:
        from failuremap.runners.in_process.event_loop import plain_event_loops

        with plain_event_loops():
            return finished(answer)
    with ThreadPoolExecutor(1) as thread:  # The kernel's own event loop is running in this one.
        return thread.submit(finished, answer).result()


def _executed(name: str, file: str, source: str, built_in: object = None) -> types.ModuleType:
    module = new_module(name, file)
    if built_in:
        vars(module)["__builtins__"] = built_in
    remember_lines(file, source)
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module
