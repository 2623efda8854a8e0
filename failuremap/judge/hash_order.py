"""Under which hash seeds a program is tried, besides seed 0."""

import ast
from collections.abc import Sequence

from failuremap.core.source import as_python, parsed
from failuremap.model import Program

# Code that is wrong in one of two orders of a set escapes all eight seeds once in 256 times.
FURTHER_SEEDS = range(1, 8)


def seeds_for(program: Program, starter: Program) -> Sequence[int]:
    """Each seed needs a process of its own, so code that makes no set gets only one more."""
    names = program.code.keys() if program.is_cell else program.files_unlike(starter)
    texts = [program.code[name] for name in names if name in program.code]
    return FURTHER_SEEDS if any(map(_may_make_a_set, texts)) else FURTHER_SEEDS[:1]


def _may_make_a_set(source: str) -> bool:
    tree = parsed(as_python(source))
    nodes = list(ast.walk(tree)) if tree else []
    # A set that stands right after `in` is only looked into.
    tested = {id(side) for n in nodes if isinstance(n, ast.Compare) for side in n.comparators}
    return any(
        (isinstance(node, ast.Set | ast.SetComp) and id(node) not in tested)
        or (isinstance(node, ast.Name) and node.id in ("set", "frozenset", "hash"))
        or (isinstance(node, ast.BinOp) and (_is_view(node.left) or _is_view(node.right)))
        for node in nodes
    )


def _is_view(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("keys", "items")
