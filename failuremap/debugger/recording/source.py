"""What the recorder reads from a file and from a function before they run.

A step is a statement, and not a line. Python's line events inside a statement differ from version
to version, above all in comprehensions, which lost their own frames in 3.12.
"""

import ast
import dis
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

# The flags of a code object, as `inspect` names them. It is slow to import.
CO_OPTIMIZED, CO_VARARGS, CO_VARKEYWORDS, CO_COROUTINE, CO_ASYNC_GENERATOR = 1, 4, 8, 128, 512
CO_ITERABLE_COROUTINE = 256

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)
_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)
_ACTIVE = (
    *(ast.Call, ast.With, ast.AsyncWith, ast.AsyncFor, ast.Await, ast.YieldFrom, ast.ClassDef),
    *(ast.FunctionDef, ast.Import, ast.ImportFrom, ast.GeneratorExp, *_COMPREHENSIONS),
)
_IN_PLACE_WORDS = {"inplace", "insert", "pop", "update"}
_NAME_OPERATIONS = {"LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL", "STORE_NAME"}


class File:
    def __init__(self, name: str, source: str) -> None:
        self.name, self._source = name, source
        self.statement_of: dict[int, int] = {}
        self.spans: list[tuple[int, int]] = []
        self.one_line_loops: set[int] = set()
        self.writing: set[int] = set()  # Statements that may change a data frame in place.
        # For statements that may change an object: the one call by which they can, if that is all.
        self._active: dict[int, str] = {}
        self.names: dict[int, set[str]] = defaultdict(set)  # Those that each statement mentions.
        self._comprehensions: list[tuple[tuple[int, int], tuple[int, int]]] = []
        try:
            with warnings.catch_warnings():  # Compiling the file has given them already.
                warnings.simplefilter("ignore")
                nodes = list(ast.walk(ast.parse(source)))
        except (SyntaxError, ValueError, RecursionError):
            nodes = []
        for node in nodes:
            if isinstance(node, _BLOCKS):
                self._add_statement(node)
        for node in nodes:
            statement = self.statement_of.get(getattr(node, "lineno", 0), 0)
            if isinstance(node, ast.Name):
                self.names[statement].add(node.id)
            if isinstance(node, ast.Call) and statement not in self._active:
                self._active[statement] = getattr(node.func, "attr", getattr(node.func, "id", ""))
            elif isinstance(node, _ACTIVE) or _stores(node):
                self._active[statement] = ""
            if isinstance(node, _COMPREHENSIONS):
                end = (node.end_lineno or 0, node.end_col_offset or 0)
                self._comprehensions.append(((node.lineno, node.col_offset), end))
            elif (
                _stores(node) or getattr(node, "attr", getattr(node, "arg", "")) in _IN_PLACE_WORDS
            ):
                self.writing.add(statement)

    def _add_statement(self, node: ast.AST) -> None:
        lines = [
            line
            for part in _header(node)
            for line in (getattr(part, "lineno", 0), getattr(part, "end_lineno", 0))
            if line
        ]
        first = min([*lines, getattr(node, "lineno", None) or lines[0]])
        last = max([*lines, first])
        first = self.statement_of.get(first, first)
        for line in range(first, last + 1):
            self.statement_of.setdefault(line, first)
        if last > first:
            self.spans.append((first, last))
        if isinstance(node, ast.For | ast.AsyncFor | ast.While) and node.end_lineno == first:
            self.one_line_loops.add(first)

    def is_outdated(self, code: CodeType, namespace: Mapping[str, Any]) -> bool:
        """Python runs a module as it was imported, but all there is to show is today's file."""
        if type(namespace.get("__loader__")) is not SourceFileLoader:  # Others may rewrite code.
            return False
        return code.replace(co_flags=code.co_flags & ~CO_ITERABLE_COROUTINE) not in self._compiled

    @cached_property
    def _compiled(self) -> set[CodeType]:
        try:
            with warnings.catch_warnings(action="ignore"):
                found = [compile(self._source, self.name, "exec", dont_inherit=True)]
        except (SyntaxError, ValueError):
            return set()
        for code in found:
            found += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        return set(found)

    def is_inert(self, statement: int, callee: str | None) -> bool:
        """Whether it can change no object, apart from what `callee` does in steps of its own."""
        return statement in self.statement_of and self._active.get(statement, callee) == callee

    def in_comprehension(self, line: int | None, column: int | None) -> bool:
        place = (line or 0, column or 0)
        return any(start <= place < end for start, end in self._comprehensions)


read_file = lru_cache(maxsize=32)(File)


def _header(node: ast.AST) -> Iterator[ast.AST]:
    """All of a simple statement, or what a compound one has before its colon."""
    children = list(ast.iter_child_nodes(node))
    if not any(isinstance(child, _BLOCKS) for child in children):
        yield node
        return
    for child in children:
        if not isinstance(child, _BLOCKS):
            yield from ast.walk(child)


def _stores(node: ast.AST) -> bool:
    is_part = isinstance(node, ast.Subscript | ast.Attribute)
    return isinstance(node, ast.AugAssign) or (is_part and type(vars(node)["ctx"]) is not ast.Load)


def has_steps(code: CodeType) -> bool:
    """Not a class body, a comprehension or another frame that the compiler makes for itself."""
    if code.co_name in ("<module>", "<lambda>"):
        return True
    made_up = code.co_name.startswith("<") or code.co_name == "__annotate__"
    return bool(code.co_flags & CO_OPTIMIZED) and not made_up


class Function:
    def __init__(self, number: int, code: CodeType, file: File) -> None:
        self.number, self.code, self.file = number, code, file
        self.name = code.co_qualname.rpartition("<locals>.")[2]
        self.is_module = code.co_name == "<module>"
        self.is_lambda = code.co_name == "<lambda>"
        if self.is_lambda:
            self.name = code.co_name
        self.is_coroutine = bool(code.co_flags & CO_COROUTINE)
        self.is_async_generator = bool(code.co_flags & CO_ASYNC_GENERATOR)
        starred = bool(code.co_flags & CO_VARARGS) + bool(code.co_flags & CO_VARKEYWORDS)
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        self.global_names = frozenset(_global_names(code))
        self.has_cells = bool(code.co_cellvars or code.co_freevars)
        self.calls_locals = not self.global_names.isdisjoint(("locals", "vars", "eval", "exec"))
        # Whether a statement reaches objects only by way of the names that it mentions.
        self.is_direct = not (self.calls_locals or self.is_lambda or "globals" in self.global_names)
        self._bytecode = code.co_code
        self._places = list(code.co_positions())

    def operation_at(self, offset: int) -> str:
        return dis.opname[self._bytecode[offset]]

    def in_comprehension(self, offset: int) -> bool:
        line, _, column, _ = self._places[offset // 2]
        return self.file.in_comprehension(line, column)


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in _NAME_OPERATIONS and not instruction.argval.startswith("__"):
            yield instruction.argval
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner.co_name.endswith(("comp>", "<genexpr>")):
            yield from _global_names(inner)
