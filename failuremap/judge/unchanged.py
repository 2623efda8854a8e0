"""Whether a learner has attempted a repair at all."""

import ast

from failuremap.core.source import runnable
from failuremap.core.syntax import parsed
from failuremap.model import Program


def is_unchanged(program: Program, starter: Program) -> bool:
    """Comments, layout, trial calls, tests and new files do not make an attempt."""
    return all(
        name in program.files and _meaning(program, name) == _meaning(starter, name)
        for name in program.files_unlike(starter)
        if name in starter.files and not name.endswith((".md", ".ini"))
    )


def _meaning(program: Program, name: str) -> object:
    text = program.files[name]
    tree = parsed(runnable(text) if program.is_cell else text) if name.endswith(".py") else None
    if tree is None:
        return text.strip()
    try:
        return [ast.dump(node) for node in tree.body if ast.unparse(node) != "()"]
    except RecursionError:
        return text
