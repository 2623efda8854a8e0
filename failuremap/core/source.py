"""The program in a notebook cell: without IPython's magics, and without the learner's trials.

Every line keeps its number, so that tracebacks and traces fit the cell.
"""

import ast
import builtins
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from failuremap.core.syntax import parsed

_CELL_MAGIC = re.compile(r"\A(\s*)%%.*")
# These run the statement after them, and it may define what the program needs.
_TIMED = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%(?:time|prun)[ \t]+(?!-)", re.MULTILINE)
_ALWAYS_DEFINED = {*vars(builtins), "__file__", "__builtins__"} - {"display", "get_ipython", "_"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def as_python(cell: str) -> str:
    """The cell as IPython reads it. A syntax error is left for the run to explain."""
    if parsed(cell):
        return cell
    source = _TIMED.sub(r"\1", _CELL_MAGIC.sub(r"\1", cell))
    if parsed(source):
        return source
    from IPython.core.inputtransformer2 import TransformerManager

    body = re.sub(r"\A\s*\n", "", source)
    try:
        python: str = TransformerManager().transform_cell(body)
    except Exception:
        return source
    return "\n" * (source.count("\n") - body.count("\n")) + python


@lru_cache(maxsize=256)
def runnable(cell: str, known: frozenset[str] = frozenset(), *, driven: bool = False) -> str:
    """`known` are names that the code will find defined. A `driven` cell has no `solve`: a driver
    may use any of its definitions."""
    source = as_python(cell)
    tree = parsed(source)
    if tree is None or all(isinstance(node, _DEFINITIONS) for node in tree.body):
        return source
    try:
        trials = _trials([_Statement.of(node) for node in tree.body], known, driven)
    except RecursionError:
        return source
    lines = source.encode("utf-8").splitlines(keepends=True)
    for node in reversed([trial.node for trial in trials]):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + b"(" + b"\n" * (last - first) + b")" + after]
    return b"".join(lines).decode("utf-8")


@dataclass(frozen=True)
class _Statement:
    """`binds` and `reads` are global names. It `changes` those whose items or methods it uses."""

    node: ast.stmt
    binds: frozenset[str]
    reads: frozenset[str]
    changes: frozenset[str]

    @classmethod
    def of(cls, node: ast.stmt) -> "_Statement":
        binds, reads = _names([node])
        changes = {
            part.value.id
            for part in (() if isinstance(node, _DEFINITIONS) else ast.walk(node))
            if isinstance(part, ast.Attribute | ast.Subscript)
            and isinstance(part.value, ast.Name)
            and (isinstance(part, ast.Attribute) or not isinstance(part.ctx, ast.Load))
        }
        return cls(node, frozenset(binds), frozenset(reads), frozenset(changes))

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


def _names(nodes: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
    """What these nodes bind in their scope, and what they read from it or from further out."""
    binds, reads, waiting = set[str](), set[str](), list(nodes)
    while waiting:
        node = waiting.pop()
        if isinstance(node, _SCOPES):
            inner_binds, inner_reads = _names(ast.iter_child_nodes(node))
            outer = [part for part in ast.walk(node) if isinstance(part, ast.Global)]
            reads |= (inner_reads - inner_binds).union(*(part.names for part in outer))
            # Defaults, a class's body and a first iterable may read the name that they rebind.
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                reads |= _names([node.args])[1]
            elif not isinstance(node, ast.AsyncFunctionDef):
                reads |= _names(getattr(node, "generators", [])[:1])[1]
            binds.update([node.name] if isinstance(node, _DEFINITIONS) else [])
            continue
        if isinstance(node, ast.Name):
            (reads if isinstance(node.ctx, ast.Load) else binds).add(node.id)
        elif isinstance(node, ast.alias):
            binds.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            binds.add(node.arg)
        elif isinstance(name := getattr(node, "name", None), str):  # `except … as`, or a pattern.
            binds.add(name)
        waiting += ast.iter_child_nodes(node)
    return binds, reads


def _trials(cell: list[_Statement], known: frozenset[str], driven: bool) -> list[_Statement]:
    """The statements that call the program or use the notebook, and those that only serve them."""
    defined = {name for one in cell if one.is_definition for name in one.binds}
    entries = defined if driven else {"solve"}
    bound = known.union(*(one.binds for one in cell))
    if not entries & bound:
        return []
    needed = _closure(entries, [(one.binds, one.reads) for one in cell])
    callers = _closure(entries, [(one.reads, one.binds) for one in cell if one.is_definition])
    data = needed - defined - {name for one in cell if one.is_import for name in one.binds}
    everything_read = set[str]().union(*(one.reads for one in cell))
    absent = everything_read - bound - _ALWAYS_DEFINED
    if "*" in bound:
        absent &= {"lesson", "display", "get_ipython"}
    free = [
        one
        for one in cell
        if not (one.is_definition or one.binds & needed or _sets_up(one, data & bound, needed))
    ]
    trials: list[_Statement] = []
    for one in free:
        awaits = any(isinstance(node, ast.Await) for node in ast.walk(one.node))
        if awaits or one.reads & (callers | absent):
            trials.append(one)
            absent |= one.binds
    for one in reversed(free):
        readers = [other for other in cell if other is not one and other.reads & one.binds]
        if one not in trials and readers and all(reader in trials for reader in readers):
            trials.append(one)
    return sorted(trials, key=cell.index)


def _sets_up(statement: _Statement, data: set[str], needed: set[str]) -> bool:
    """Whether it may fill one of the program's tables, or set an attribute that it uses."""
    node = statement.node
    if isinstance(node, ast.Assign | ast.AugAssign) and not statement.binds:
        return bool(statement.changes & needed)
    shows = statement.reads & {"solve", "print", "display", "lesson"}
    return bool(statement.changes & data) and not shows


def _closure(names: set[str], links: list[tuple[frozenset[str], frozenset[str]]]) -> set[str]:
    found = set(names)
    while more := {name for old, new in links if old & found for name in new} - found:
        found |= more
    return found
