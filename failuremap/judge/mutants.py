"""Small wrong changes to a reference, to measure the judge and a learner's own cases."""

import ast
import copy
import math
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from failuremap.core.diffs import changed_lines, faulty_lines
from failuremap.core.source import parse
from failuremap.model import Check, Family, Limits, Program

_SWAPS: dict[type[ast.AST], tuple[Any, ...]] = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Eq),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Eq),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.FloorDiv,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Mod, ast.Div),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitAnd: (ast.BitOr,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_OTHER_NAME = {
    "all": "any", "any": "all", "min": "max", "max": "min", "sorted": "list",
    "startswith": "endswith", "endswith": "startswith", "partition": "rpartition",
    "rpartition": "partition", "isdigit": "isalnum", "upper": "lower", "lower": "upper",
    "lstrip": "strip", "rstrip": "strip",
}  # fmt: skip
_DROPPABLE_METHODS = {"upper", "lower", "strip", "replace", "removeprefix", "removesuffix"}
_DROPPABLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.Break, ast.Continue)
# A library is slow to load, and every mutant loads it for every case.
_MOST_IN_A_LIBRARY = 6
_OPERATIONS = (ast.BoolOp, ast.Compare, ast.BinOp, ast.UnaryOp)


@dataclass(frozen=True)
class Mutant:
    """`name` is stable while the line it changes is, so that content can refer to it."""

    name: str
    program: Program


def mutant_limits(family: Family) -> Limits:
    """Many mutants loop for ever or grow without end, and the reference is quick."""
    limits = family.contract.limits
    memory = limits.memory if family.contract.needs else 256 * 2**20
    return Limits(limits.seconds / 4, memory)


def mutants_of(family: Family, fixtures: Sequence[Check]) -> list[Mutant]:
    """Edits of the reference, and programs that have merely memorised the fixtures."""
    if family.contract.driver or family.contract.package:
        return reference_mutants(family)
    answers = {repr(check.args): check.expected for check in fixtures}
    memoriser = (
        f"\n\nANSWERS = {answers!r}\nunaided = solve\n\n\ndef solve(*args):\n"
        "    return ANSWERS[repr(args)] if repr(args) in ANSWERS else unaided(*args)\n"
    )
    return reference_mutants(family) + [
        Mutant(
            f"{role}, with the fixtures as special cases",
            Program.of(family.programs[role] + memoriser),
        )
        for role in ("broken", "attempt")
    ]


def reference_mutants(family: Family) -> list[Mutant]:
    """Edits of the whole reference or, in a project, of the functions that the lesson changes."""
    if family.origin:
        return _mutants_of_a_fix(family.starter, family.versions["fixed"])
    fixed = family.versions["fixed"]
    if not family.contract.package:
        return [Mutant(name, Program.of(text)) for name, text in edits_of(fixed.text).items()]
    mutants = []
    for file, source in fixed.code.items():
        others = (program.files.get(file, source) for program in family.versions.values())
        if lines := {line for other in others for line in faulty_lines(source, other)}:
            edits = edits_of(source, lines, whole_functions=not family.contract.has_only_tests)
            mutants += [
                Mutant(f"{file}, {name}", fixed.with_files({file: edited}))
                for name, edited in edits.items()
            ]
    return mutants


def _mutants_of_a_fix(broken: Program, fixed: Program) -> list[Mutant]:
    """A few edits of the lines that a library's fix brought. Their names quote none of its code."""
    edited = []
    for file in fixed.shown.files_unlike(broken):
        source = fixed.files[file]
        lines = changed_lines(source, broken.files.get(file, ""))
        lines -= changed_lines(source, fixed.shown.files[file])
        edited += [(file, text) for text in edits_of(source, lines, whole_functions=False).values()]
    step = max(1, math.ceil(len(edited) / _MOST_IN_A_LIBRARY))
    return [
        Mutant(
            f"{file}, line {faulty_lines(fixed.files[file], text)[0]}, edit {number}",
            fixed.with_files({file: text}),
        )
        for number, (file, text) in enumerate(edited[::step], 1)
    ]


def edits_of(
    source: str, near: set[int] | None = None, *, whole_functions: bool = True
) -> dict[str, str]:
    """Edited sources by name. With `near`, only on those lines or in the functions around them."""
    tree = parse(source)
    seen, names, mutants = {ast.dump(tree)}, Counter[str](), {}
    functions = [
        range(node.lineno, (node.end_lineno or 0) + 1)
        for node in ast.walk(tree)
        if whole_functions and isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ]
    wanted = (near or set()).union(*(span for span in functions if set(span) & (near or set())))
    for scope, parent, node in _walk(tree, "top level"):
        line = getattr(getattr(node, "expression", node), "lineno", 0)
        if near is not None and line not in wanted:
            continue
        for replacement in _replacements(node):
            if isinstance(node, _OPERATIONS) and isinstance(parent, _OPERATIONS):
                replacement = f"({replacement})"
            old, mutated = _splice(source, node, replacement)
            shape = _shape(mutated)
            if shape is None or shape in seen:
                continue
            seen.add(shape)
            name = f"{scope}: {' '.join(old.split())} -> {replacement}"
            names[name] += 1
            mutants[name + (f" #{names[name]}" if names[name] > 1 else "")] = mutated
    return mutants


def _shape(source: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source, "mutant", "exec")
            return ast.dump(parse(source))
        except SyntaxError:
            return None


def _walk(parent: ast.AST, scope: str) -> Iterator[tuple[str, ast.AST, ast.AST]]:
    """Every node that affects behaviour. Python versions disagree on positions in f-strings."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
            continue
        for node in value if isinstance(value, list) else [value]:
            if not isinstance(node, ast.AST) or isinstance(node, ast.JoinedStr):
                continue
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue
            if _is_type_alias(node) or _is_logging(node):
                continue
            yield scope, parent, node
            yield from _walk(node, node.name if isinstance(node, ast.FunctionDef) else scope)
    if isinstance(parent, ast.If | ast.IfExp | ast.While):
        yield scope, parent, _Condition(parent.test, may_be_true=not isinstance(parent, ast.While))
    if isinstance(parent, ast.comprehension):
        for test in parent.ifs:
            yield scope, parent, _Condition(test, may_be_true=True)
    if isinstance(parent, ast.For | ast.comprehension):
        yield scope, parent, _Iterable(parent.iter)


def _is_logging(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(func=ast.Attribute(ast.Name(id=name)))):
            return name.strip("_").lower() in ("log", "logger", "logging")
    return False


def _is_type_alias(node: ast.AST) -> bool:
    if not (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)):
        return False
    name = node.targets[0].id
    return name[0].isupper() and not name.isupper()


class _Place(ast.AST):
    """An expression in a role that its own node does not show."""

    def __init__(self, expression: ast.expr) -> None:
        self.expression = expression


class _Iterable(_Place):
    pass


class _Condition(_Place):
    def __init__(self, expression: ast.expr, *, may_be_true: bool) -> None:
        super().__init__(expression)
        self.may_be_true = may_be_true


def _splice(source: str, node: Any, replacement: str) -> tuple[str, str]:
    """The node's own text, and the source with that text replaced. Columns count bytes."""
    node = node.expression if isinstance(node, _Place) else node
    data = source.encode("utf-8")
    lines = data.splitlines(keepends=True)
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
    mutated = data[:start] + replacement.encode("utf-8") + data[end:]
    return data[start:end].decode("utf-8"), mutated.decode("utf-8")


def _with(node: ast.AST, **fields: Any) -> str:
    changed = copy.copy(node)
    for name, value in fields.items():
        setattr(changed, name, value)
    return ast.unparse(changed)


def _replacements(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DROPPABLE_STATEMENTS):
        yield "pass"
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in _SWAPS.get(type(node.op), ()))
    match node:
        case _Condition():
            yield from ("True", "False") if node.may_be_true else ("False",)
        case _Iterable():
            yield from (f"list({ast.unparse(node.expression)})[:{most}]" for most in (1, 2, 4))
        case ast.Break():
            yield "continue"
        case ast.Continue():
            yield "break"
        case ast.BoolOp(values=values):
            for index in range(len(values)):
                yield _with(node, values=values[:index] + values[index + 1 :])
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield ast.unparse(node.operand)
        case ast.Compare():
            yield from _other_comparisons(node)
        case ast.Constant(value=bool(value)):
            yield repr(not value)
        case ast.Constant(value=int(value)):
            yield from (repr(value + 1), repr(value - 1))
        case ast.Constant(value=str(value)):
            yield from (repr(value + "?"), repr(value[:-1]))
        case ast.Subscript(slice=ast.Slice() as part):
            yield ast.unparse(node.value)
            if part.lower and not part.upper:
                yield from (f"{ast.unparse(node)}[-2:]", f"{ast.unparse(node)}[:3]")
        case ast.Call():
            yield from _other_calls(node)


def _other_comparisons(node: ast.Compare) -> Iterator[str]:
    for index, operator in enumerate(node.ops):
        for other in _SWAPS[type(operator)]:
            yield _with(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])
    # Truthiness in place of presence.
    left, right = ast.unparse(node.left), ast.unparse(node.comparators[0])
    match node.ops:
        case [ast.Is()] if right == "None":
            yield f"not {left}"
        case [ast.IsNot()] if right == "None":
            yield f"bool({left})"
        case [ast.In()] if isinstance(node.comparators[0], ast.Name):
            yield f"bool({right}.get({left}))"
        case [ast.NotIn()] if isinstance(node.comparators[0], ast.Name):
            yield f"not {right}.get({left})"


def _other_calls(node: ast.Call) -> Iterator[str]:
    match node.func:
        case ast.Name(id=name):
            if name in _OTHER_NAME:
                yield _with(node, func=ast.Name(_OTHER_NAME[name]))
            if name in ("abs", "min", "max") and len(node.args) == (1 if name == "abs" else 2):
                yield from (f"({ast.unparse(argument)})" for argument in node.args)
        case ast.Attribute(value=owner, attr=name):
            if name in _OTHER_NAME:
                yield _with(node, func=ast.Attribute(owner, _OTHER_NAME[name]))
            if name in _DROPPABLE_METHODS:
                yield ast.unparse(owner)
            if name == "replace" and len(node.args) == 2:
                yield _with(node, args=[*node.args, ast.Constant(1)])
            if name == "split" and not node.args:
                yield _with(node, args=[ast.Constant(" ")])
            if name == "get" and len(node.args) == 2:
                yield f"({_with(node, args=node.args[:1])} or {ast.unparse(node.args[1])})"
