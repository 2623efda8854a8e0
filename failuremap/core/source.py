"""What Python source says, found without running it: its tree, its statements and their names,
and the program in a notebook cell."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_CELL_MAGIC = re.compile(r"\A(\s*)%%.*")
# These run the statement after them, and it may define what the program needs.
_TIMED = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%(?:time|prun)[ \t]+(?!-)", re.MULTILINE)
_ALWAYS_DEFINED = {*vars(builtins), "__file__", "__builtins__"} - {"display", "get_ipython", "_"}

# Python 3.11 raises SystemError when two threads build a tree at once.
_PARSING = Lock()


def parse(source: str) -> ast.Module:
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


@lru_cache(maxsize=256)
def parsed(source: str) -> ast.Module | None:
    """None for whatever is not Python. Callers share the tree, so none may change it."""
    try:
        return parse(source)
    except _UNPARSABLE:
        return None


def normalized(source: str, *, ignore_names: bool = False) -> str:
    """Equal for sources that differ only in comments and layout, or in their variables' names."""
    try:
        tree = parse(source)
        if ignore_names:
            _number_variables(tree)
        # `runnable` leaves an empty tuple where it takes a statement out.
        return "".join(ast.dump(node) for node in tree.body if not _is_empty_tuple(node))
    except _UNPARSABLE:
        return source.strip()


def _number_variables(tree: ast.Module) -> None:
    nodes = list(ast.walk(tree))
    numbers: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.arg):
            node.arg = numbers.setdefault(node.arg, str(len(numbers)))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            numbers.setdefault(node.id, str(len(numbers)))
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = numbers.get(node.id, node.id)


def _is_empty_tuple(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Tuple) and not node.value.elts


@dataclass(frozen=True, eq=False)
class Statement:
    """Lines `first` to `last`, and the names that they read and bind in the scope around them.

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
        return isinstance(self.nodes[0], _DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return all(isinstance(node, ast.Import | ast.ImportFrom) for node in self.nodes)

    @property
    def is_star_import(self) -> bool:
        return any(isinstance(part, ast.alias) and part.name == "*" for part in self.parts)

    @cached_property
    def normalized(self) -> str:
        """Equal for statements that differ only in comments and layout."""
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
    def keys(self) -> frozenset[object]:
        """What it may use as the key of a dictionary: its constants and its keyword arguments."""
        constants = {part.value for part in self.parts if isinstance(part, ast.Constant)}
        return frozenset(constants | {p.arg for p in self.parts if isinstance(p, ast.keyword)})


@lru_cache(maxsize=32)
def statements_of(source: str) -> tuple[Statement, ...]:
    """Empty for text that is not Python."""
    try:
        return statements_in(parse(source).body, source)
    except _UNPARSABLE:
        return ()


def statements_in(body: Sequence[ast.stmt], source: str) -> tuple[Statement, ...]:
    """Statements that share a line count as one."""
    lines = source.split("\n")
    groups: list[list[ast.stmt]] = []
    for node in body:
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    return tuple(_statement(group, lines) for group in groups)


def _statement(nodes: list[ast.stmt], lines: list[str] | None = None) -> Statement:
    first = min(node.lineno for node in (nodes[0], *getattr(nodes[0], "decorator_list", ())))
    last = nodes[-1].end_lineno or first
    text = "\n".join(lines[first - 1 : last] if lines else map(ast.unparse, nodes))
    parts = tuple(part for node in nodes for part in ast.walk(node))
    names = [part for part in parts if isinstance(part, ast.Name)]
    reads = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    reads |= {root_name(part.target) for part in parts if isinstance(part, ast.AugAssign)}
    reads |= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    stored = {name for name in names if isinstance(name.ctx, ast.Store)}
    is_definition = isinstance(nodes[0], _DEFINITIONS)
    binds = {nodes[0].name} if isinstance(nodes[0], _DEFINITIONS) else {n.id for n in stored}
    # A part of a function, or an `await`, has no table of its own. There all names count.
    with suppress(SyntaxError):
        outer, binds = _module_names(text)
        reads &= outer
    if not is_definition:
        # Since Python 3.12 a comprehension's variable is listed with the names around it.
        private = _targets(parts, ast.comprehension)
        hidden = binds & {name.id for name in private} - {name.id for name in stored - private}
        looped = binds & {name.id for name in _targets(parts, ast.For)}
        reads, binds = reads - hidden - looped, binds - hidden
    return Statement(tuple(nodes), parts, first, last, text, frozenset(reads), frozenset(binds))


def _module_names(text: str) -> tuple[set[str], set[str]]:
    """The module's names that the code mentions, and those of them that it binds."""
    with _PARSING, warnings.catch_warnings(action="ignore"):
        top = symtable.symtable(text + "\n", "<unknown>", "exec")
    mentioned = set(top.get_identifiers())
    scopes = list(top.get_children())
    for scope in scopes:
        scopes += scope.get_children()
        mentioned.update(s.get_name() for s in scope.get_symbols() if s.is_global())
    return mentioned, {
        s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()
    }


def _targets(parts: Sequence[ast.AST], kind: type[ast.For | ast.comprehension]) -> set[ast.Name]:
    inside = (node for part in parts if isinstance(part, kind) for node in ast.walk(part.target))
    return {node for node in inside if isinstance(node, ast.Name)}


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
    """The program in a cell, without magics and trial calls. Every line keeps its number.

    `known` are names that the code will find defined. A `driven` cell has no `solve`: a driver may
    use any of its definitions.
    """
    source = as_python(cell)
    tree = parsed(source)
    if tree is None or all(isinstance(node, _DEFINITIONS) for node in tree.body):
        return source
    try:
        trials = _trials([_statement([node]) for node in tree.body], known, driven)
    except RecursionError:
        return source
    lines = source.encode("utf-8").splitlines(keepends=True)
    for node in reversed([trial.nodes[0] for trial in trials]):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + b"(" + b"\n" * (last - first) + b")" + after]
    return b"".join(lines).decode("utf-8")


def _trials(cell: list[Statement], known: frozenset[str], driven: bool) -> list[Statement]:
    """The statements that call the program or use the notebook, and those that only serve them."""
    defined = bound_by(one for one in cell if one.is_definition)
    entries = defined if driven else {"solve"}
    bound = known | bound_by(cell)
    if not entries & bound:
        return []
    needed = _closure(entries, [(one.binds, one.reads) for one in cell])
    callers = _closure(entries, [(one.reads, one.binds) for one in cell if one.is_definition])
    data = needed - defined - bound_by(one for one in cell if one.is_import)
    absent = read_by(cell) - bound - _ALWAYS_DEFINED
    if any(one.is_star_import for one in cell):
        absent &= {"lesson", "display", "get_ipython"}
    free = [
        one
        for one in cell
        if not (one.is_definition or one.binds & needed or _sets_up(one, data & bound, needed))
    ]
    trials: list[Statement] = []
    for one in free:
        awaits = any(isinstance(node, ast.Await) for node in one.parts)
        if awaits or one.reads & (callers | absent):
            trials.append(one)
            absent |= one.binds
    for one in reversed(free):
        readers = [other for other in cell if other is not one and other.reads & one.binds]
        if one not in trials and readers and all(reader in trials for reader in readers):
            trials.append(one)
    return sorted(trials, key=cell.index)


def _sets_up(statement: Statement, data: set[str], needed: set[str]) -> bool:
    """Whether it may fill one of the program's tables, or set an attribute that it uses."""
    if isinstance(statement.nodes[0], ast.Assign | ast.AugAssign) and not statement.binds:
        return bool(statement.writes & needed)
    owners = {getattr(p.value, "id", "") for p in statement.parts if isinstance(p, ast.Attribute)}
    shows = statement.reads & {"solve", "print", "display", "lesson"}
    return bool((statement.writes | owners) & data) and not shows


def _closure(names: set[str], links: list[tuple[frozenset[str], frozenset[str]]]) -> set[str]:
    found = set(names)
    while more := {name for old, new in links if old & found for name in new} - found:
        found |= more
    return found
