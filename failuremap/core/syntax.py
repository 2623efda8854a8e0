"""Parsing Python, from any thread."""

import ast
import symtable
import warnings
from functools import lru_cache
from threading import Lock

# Python 3.11 raises SystemError when two threads build a tree at once.
_PARSING = Lock()


def parse(source: str) -> ast.Module:
    with _PARSING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)


def symbol_table(source: str) -> symtable.SymbolTable:
    with _PARSING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return symtable.symtable(source, "<unknown>", "exec")


@lru_cache(maxsize=256)
def parsed(source: str) -> ast.Module | None:
    """None for whatever is not Python. Callers share the tree, so none may change it."""
    try:
        return parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
