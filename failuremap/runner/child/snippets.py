"""Running a few lines of Python beside a program."""

import ast
import builtins
import cProfile
import io
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from functools import partial
from itertools import takewhile
from types import CodeType, ModuleType
from typing import Any

from failuremap.core.names import CELL_MODULE, SNIPPET_FILE
from failuremap.runner.child.faults import INLINED
from failuremap.runner.child.loading import (
    Loader,
    compile_file,
    finished,
    new_module,
    remember_lines,
)
from failuremap.runner.child.plain import describe, export_value, steady

Observe = Callable[..., Any]

_RESULT = "__result__"


class Cell:
    """A snippet. Its imports run apart, so that a trace does not begin with them.

    Only its own prints are part of its result: those of the program may be a learner's probes.
    """

    def __init__(self, source: str, driven: Loader | None) -> None:
        compile_file(source, SNIPPET_FILE)
        remember_lines(SNIPPET_FILE, source)
        body = ast.parse(source).body
        self._imports = list(takewhile(lambda s: isinstance(s, ast.Import | ast.ImportFrom), body))
        self._rest = body[len(self._imports) :]
        if self._rest and isinstance(last := self._rest[-1], ast.Expr):
            kept = ast.Assign([ast.Name(_RESULT, ast.Store())], last.value)
            self._rest[-1] = ast.fix_missing_locations(ast.copy_location(kept, last))
        self._printed = io.StringIO()
        given: dict[str, Any] = {"print": partial(print, file=self._printed)}
        given |= {"run": lambda *case: driven.load()(*case)} if driven else {}
        self._names = vars(new_module("__main__", SNIPPET_FILE))
        self._names["__builtins__"] = vars(builtins) | given

    def run_imports(self) -> None:
        self._run(self._imports)

    def run_the_rest(self) -> None:
        self._run(self._rest)

    @property
    def result(self) -> tuple[str, Any]:
        """As `export_value` gives it. Prints are shown as they were printed."""
        value, printed = self._names.get(_RESULT), self._printed.getvalue()
        if not printed:
            return export_value(value)
        text = printed + describe(value) * (value is not None)
        return "opaque", steady(text.removesuffix("\n"))

    def _run(self, body: list[ast.stmt]) -> None:
        exec(compile(ast.Module(body, []), SNIPPET_FILE, "exec", dont_inherit=True), self._names)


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
        if not entry.code.co_qualname.endswith(INLINED):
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
    return name.rpartition(".<locals>.")[0] if name.endswith(INLINED) else name


def _names(observe: Observe | None, program: ModuleType) -> dict[str, Any]:
    def run(*case: Any) -> Any:
        return finished(observe(program, *case)) if observe else program.solve(*case)

    own = vars(program) if program.__name__ == CELL_MODULE else {}
    return {"run": run, **own, "__name__": "__main__"}
