"""Drivers that run an author's few lines of Python beside a program."""

import ast
import cProfile
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from types import CodeType, ModuleType
from typing import Any

from failuremap.core.names import CELL_MODULE
from failuremap.runner.child.loading import finished

Observe = Callable[..., Any]

# Python 3.12 and later make no call for these, so they count as the function around them.
_INLINED = (".<locals>.<listcomp>", ".<locals>.<dictcomp>", ".<locals>.<setcomp>")


def evaluate(observe: Observe | None, program: ModuleType, code: str) -> Any:
    """The value of the code's last expression."""
    names, tree = _names(observe, program), ast.parse(code)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<probe>", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<probe>", "eval"), names)
    return None


def profile(
    observe: Observe | None, program: ModuleType, code: str, size: int, files: Collection[str]
) -> list[tuple[str, str, int, float, str]]:
    """For each function of `files`: its file, name, calls, seconds and most frequent caller."""
    profiler = cProfile.Profile(builtins=False)
    names = _names(observe, program) | {"size": size}
    profiler.runcall(exec, compile(code, "<profile>", "exec"), names)
    calls: Counter[tuple[str, str]] = Counter()
    seconds: defaultdict[tuple[str, str], float] = defaultdict(float)
    callers: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    entries: list[Any] = [e for e in profiler.getstats() if _name_in(files, e.code)]
    for entry in entries:
        if not entry.code.co_qualname.endswith(_INLINED):
            calls[_row_of(entry.code)] += entry.callcount
            seconds[_row_of(entry.code)] += entry.totaltime
        for callee in entry.calls or ():
            if _name_in(files, callee.code):
                callers[_row_of(callee.code)][_name_in(files, entry.code)] += callee.callcount
    return [(*row, count, seconds[row], _commonest(callers[row])) for row, count in calls.items()]


def _commonest(names: Counter[str]) -> str:
    return max(sorted(names), key=names.__getitem__, default="")


def _row_of(code: CodeType) -> tuple[str, str]:
    """Two lambdas or generator expressions in one function have one name, and so one row."""
    return code.co_filename, code.co_qualname


def _name_in(files: Collection[str], code: object) -> str:
    if not isinstance(code, CodeType) or code.co_filename not in files:
        return ""
    name = code.co_qualname
    return name.rpartition(".<locals>.")[0] if name.endswith(_INLINED) else name


def _names(observe: Observe | None, program: ModuleType) -> dict[str, Any]:
    def run(*case: Any) -> Any:
        return finished(observe(program, *case)) if observe else program.solve(*case)

    own = vars(program) if program.__name__ == CELL_MODULE else {}
    return {"run": run, **own, "__name__": "__main__"}
