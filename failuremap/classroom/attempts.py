"""Telling work from code that was handed out, even if its author has changed it since."""

import ast
from functools import lru_cache

from failuremap.core.source import runnable
from failuremap.core.syntax import parse, parsed
from failuremap.judge.unchanged import is_unchanged
from failuremap.model import Program


@lru_cache(maxsize=1024)
def is_changed(program: Program, starter: Program) -> bool:
    return not is_unchanged(program, starter)


def meaning(program: Program, starter: Program) -> tuple[tuple[str, str | None], ...]:
    """Equal for repairs that differ only in comments, layout and tests."""

    def of(name: str) -> str | None:
        text = program.files.get(name)
        tree = parsed(text) if text is not None and name.endswith(".py") else None
        try:
            return ast.dump(tree) if tree else text
        except RecursionError:
            return text

    return tuple((name, of(name)) for name in program.files_unlike(starter))


def differs_only_in_names(program: Program, starter: Program) -> bool:
    return all(
        name in program.code and _shape(program, name) == _shape(starter, name)
        for name in program.files_unlike(starter)
        if name in starter.code
    )


def _shape(program: Program, name: str) -> str:
    """The code with its variables numbered in the order in which they appear."""
    text = runnable(program.files[name]) if program.is_cell else program.files[name]
    try:
        tree = parse(text)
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
        return ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text
