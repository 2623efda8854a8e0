"""A value, and the filters that it passes through."""

import logging
from collections.abc import Callable, Sequence
from functools import reduce

from .errors import ParseError
from .lexer import Token
from .scope import Scope
from .values import FILTERS, field

log = logging.getLogger(__name__)

Expression = Callable[[Scope], object]

_compiled: dict[object, Expression] = {}


def expression(tokens: Sequence[Token]) -> Expression:
    key = tuple((token.kind, token) for token in tokens)
    if key not in _compiled:
        _compiled[key] = _compile(tokens)
    return _compiled[key]


def _compile(tokens: Sequence[Token]) -> Expression:
    stages: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "|":
            stages.append([])
        else:
            stages[-1].append(token)
    if len(stages[0]) != 1 or not all(stages):
        raise ParseError("expected one value, and a filter after each |")
    return reduce(_filtered, stages[1:], _operand(stages[0][0]))


def _operand(token: Token) -> Expression:
    if token.kind == "text":
        return lambda scope: str(token)
    if token.kind not in ("name", "path"):
        raise ParseError(f"{token} is not a value")
    name, *keys = token.split(".")

    def look_up(scope: Scope) -> object:
        value = reduce(field, keys, scope.get(name))
        if value is None:
            log.debug("%s has no value", token)
        return value

    return look_up


def _filtered(source: Expression, stage: list[Token]) -> Expression:
    name, *words = stage
    if name.kind != "name" or name not in FILTERS:
        raise ParseError(f"there is no filter {name}")
    apply, wanted = FILTERS[name]
    if len(words) != wanted:
        raise ParseError(f"{name} takes {wanted} arguments, not {len(words)}")
    arguments = [_operand(word) for word in words]
    return lambda scope: apply(source(scope), *(argument(scope) for argument in arguments))
