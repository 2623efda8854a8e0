"""A stand-in for another hash seed, where no other interpreter can be started.

The program is compiled so that it meets the members of a set in another order wherever it loops
over one, unpacks it, pops from it, or hands it to a built-in that keeps the order.
"""

import ast
import builtins
import sys
from collections import Counter, deque
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain, islice
from types import BuiltinFunctionType, CodeType
from typing import Any

from failuremap.runner.child.loading import compile_file

__uncounted__ = True  # `driving.operations` must not take these calls for the program's own.

# Compiled code finds its `SetOrder` among the built-ins, under this name.
_NAME = "__set_order__"
_LARGEST = 100  # Small sets show a fault as well, and sorting large ones could make code too slow.

_LOOP_OVER_ALL = (zip, map, filter, chain)
_LOOP_OVER_FIRST = (list, tuple, iter, enumerate, sorted, sum, dict, deque, Counter, islice)
_METHODS = ("join", "extend", "fromkeys")
_CALLED = {"min", "max", "pop", *_METHODS, *(f.__name__ for f in _LOOP_OVER_ALL + _LOOP_OVER_FIRST)}


class SetOrder:
    """As under a real seed, sets of numbers keep their order."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def members(self, value: Any) -> Any:
        if type(value) not in (set, frozenset) or len(value) > _LARGEST:
            return value
        # While the program's operations are counted, hashing its values would add to them.
        if sys.getprofile() or all(map(_has_fixed_hash, value)):
            return value
        return sorted(value, key=lambda member: hash(f"{self._seed} {hash(member)}"))

    def prepared(self, function: Any, /, *args: Any, **keywords: Any) -> Callable[[], Any]:
        """The program makes the call itself, so that its recursion gets no deeper."""
        method = function.__name__ if type(function) is BuiltinFunctionType else None
        if method == "pop" and type(whole := function.__self__) is set and whole and not args:
            return whole.pop if (ordered := self.members(whole)) is whole else _take(whole, ordered)
        if function in _LOOP_OVER_ALL or (function in (min, max) and len(args) == 1):
            args = tuple(map(self.members, args))
        elif args and (method in _METHODS or function in _LOOP_OVER_FIRST):
            args = self.members(args[0]), *args[1:]
        return partial(function, *args, **keywords)


def compiler_for(seed: int) -> Callable[[str, str], CodeType]:
    """Both keep what they compile, so that a library is not compiled again for each job."""
    if not seed:
        return _compile_as_written
    setattr(builtins, _NAME, SetOrder(seed))
    return _compile_reordering


_compile_as_written = lru_cache(maxsize=256)(compile_file)


@lru_cache(maxsize=256)
def _compile_reordering(source: str, file: str) -> CodeType:
    tree = ast.parse(source, file)
    for node in list(ast.walk(tree)):
        if field := _looped_over(node):
            value = getattr(node, field)
            setattr(node, field, _call("members", [value], [], value))
        elif isinstance(node, ast.Call) and _last_name(node.func) in _CALLED:
            node.func = _call("prepared", [node.func, *node.args], node.keywords, node)
            node.args, node.keywords = [], []
    return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)


def _looped_over(node: ast.AST) -> str | None:
    match node:
        case ast.For() | ast.comprehension():
            return "iter"
        case ast.YieldFrom() | ast.Starred(ctx=ast.Load()):
            return "value"
        case ast.Assign(targets=[ast.Tuple() | ast.List()]) if type(node.value) is not ast.Tuple:
            return "value"
    return None


def _last_name(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _call(method: str, args: list[ast.expr], keywords: list[ast.keyword], at: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(_NAME, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, args, keywords), at)


def _take(whole: set[Any], ordered: list[Any]) -> Callable[[], Any]:
    whole.remove(ordered[0])
    return lambda: ordered[0]


def _has_fixed_hash(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_has_fixed_hash, value))
    return value is None or isinstance(value, int | float | complex)
