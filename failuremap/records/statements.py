"""A script as its top-level statements, each with the global names that it uses. Nothing is run."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from failuremap.core.syntax import parse, symbol_table

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

_REPORT_KEYS = ({"actual", "expected", "passed"}, {"observations", "passed"})
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    """Lines `first` to `last`. Statements that share a line count as one.

    `parts` are its `nodes` and all the nodes inside them.
    """

    nodes: tuple[ast.stmt, ...]
    parts: tuple[ast.AST, ...]
    first: int
    last: int
    text: str
    reads: frozenset[str]
    binds: frozenset[str]

    @property
    def is_definition(self) -> bool:
        return isinstance(self.nodes[0], DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return all(isinstance(node, ast.Import | ast.ImportFrom) for node in self.nodes)

    @cached_property
    def meaning(self) -> str:
        """Equal for statements that differ only in layout and comments."""
        try:
            return "".join(map(ast.dump, self.nodes))
        except RecursionError:
            return self.text

    @cached_property
    def writes(self) -> frozenset[str]:
        """The names that it binds, or whose values it changes in place."""
        if self.is_definition:
            return self.binds
        changed = {
            root_name(node.value)
            for node in self.parts
            if (isinstance(node, ast.Subscript | ast.Attribute) and type(node.ctx) is not ast.Load)
            or (isinstance(node, ast.Expr) and _is_method_call(node.value))
        }
        return self.binds | (changed & self.reads)

    @cached_property
    def reports(self) -> bool:
        """Whether it builds an observation or the report, judging by the keys that it names."""
        words = {node.value for node in self.parts if isinstance(node, ast.Constant)}
        words |= {node.arg for node in self.parts if isinstance(node, ast.keyword)}
        return any(keys <= words for keys in _REPORT_KEYS)


def tidy(source: str) -> str:
    """The same program with the line ends that Python itself reads it with."""
    return source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=32)
def statements_of(source: str) -> tuple[Statement, ...]:
    """Empty for text that is not Python."""
    try:
        return statements_in(parse(source).body, source)
    except _UNPARSABLE:
        return ()


def statements_in(body: Sequence[ast.stmt], source: str) -> tuple[Statement, ...]:
    lines = source.split("\n")
    groups: list[list[ast.stmt]] = []
    for node in body:
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    return tuple(_statement(group, lines) for group in groups)


def needed_by(
    names: Iterable[str],
    script: Sequence[Statement],
    follow: Callable[[Statement], bool] = lambda _: True,
) -> list[Statement]:
    """The statements that give the names their values, and those that these need in turn."""
    wanted, found = set(names), set[Statement]()
    while new := [s for s in script if s not in found and s.writes & wanted and follow(s)]:
        found.update(new)
        wanted.update(*(statement.reads for statement in new))
    return [statement for statement in script if statement in found]


def users_of(seeds: Iterable[Statement], script: Sequence[Statement]) -> list[Statement]:
    """The seeds, and every statement that uses what they bind, directly or not."""
    found = set(seeds)
    names = bound_by(found)
    while new := [s for s in script if s not in found and s.reads & names]:
        found.update(new)
        names |= bound_by(new)
    return [statement for statement in script if statement in found]


def bound_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.binds}


def read_by(statements: Iterable[Statement]) -> set[str]:
    return {name for statement in statements for name in statement.reads}


def root_name(node: ast.expr) -> str:
    """`table` for `table[key].append(1)`."""
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_method_call(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)


def _statement(nodes: list[ast.stmt], lines: list[str]) -> Statement:
    first = min(node.lineno for node in (nodes[0], *getattr(nodes[0], "decorator_list", ())))
    last = nodes[-1].end_lineno or first
    text = "\n".join(lines[first - 1 : last])
    inner = tuple(part for node in nodes for part in ast.walk(node))
    reads, binds = _global_names(nodes, text)
    if not isinstance(nodes[0], DEFINITIONS):
        reads |= {root_name(part.target) for part in inner if isinstance(part, ast.AugAssign)}
        reads -= binds & _targets(inner, ast.For)
        # Since Python 3.12 a comprehension's variable is listed with the names around it.
        private = binds & _targets(inner, ast.comprehension)
        reads, binds = reads - private, binds - private
    return Statement(tuple(nodes), inner, first, last, text, frozenset(reads), frozenset(binds))


def _global_names(nodes: list[ast.stmt], text: str) -> tuple[set[str], set[str]]:
    if nodes[0].col_offset:  # Inside a function, the names that matter are its locals.
        names = [part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)]
        reads = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        if isinstance(nodes[0], DEFINITIONS):
            return reads, {nodes[0].name}
        return reads, {name.id for name in names if isinstance(name.ctx, ast.Store)}
    top = symbol_table(text + "\n")
    symbols = top.get_symbols()
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    scopes = list(top.get_children())
    for scope in scopes:
        scopes += scope.get_children()
        reads.update(s.get_name() for s in scope.get_symbols() if s.is_global())
    return reads, binds


def _targets(nodes: Sequence[ast.AST], kind: type[ast.For | ast.comprehension]) -> set[str]:
    parts = (part for node in nodes if isinstance(node, kind) for part in ast.walk(node.target))
    return {part.id for part in parts if isinstance(part, ast.Name)}
