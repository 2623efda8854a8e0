"""A value, and the filters that it passes through."""

import logging
from collections.abc import Callable, Sequence
from functools import reduce

from .errors import ParseError
from .lexer import Token
from .names import Names, bit
from .recent import Recent
from .scope import Scope
from .values import FILTERS, field

log = logging.getLogger(__name__)

# How to work the value out, and the names that this reads.
Expression = tuple[Callable[[Scope], object], Names]

_compiled = Recent()


def expression(tokens: Sequence[Token]) -> Expression:
    key = tuple(tokens)
    compiled: Expression | None = _compiled.get(key)
    if compiled is None:
        compiled = _compiled[key] = _compile(tokens)
    return compiled


def _compile(tokens: Sequence[Token]) -> Expression:
    bars = [place for place, token in enumerate(tokens) if token.kind == "|"]
    if bars:
        return _filtered(expression(tokens[: bars[-1]]), tokens[bars[-1] + 1 :])
    if len(tokens) != 1:
        raise ParseError("expected one value")
    return _operand(tokens[0])


def _operand(token: Token) -> Expression:
    if token.kind == "text":
        return lambda scope: token.content, 0
    if token.kind not in ("name", "path"):
        raise ParseError(f"{token} is not a value")
    name, *keys = token.content.split(".")

    def look_up(scope: Scope) -> object:
        value = reduce(field, keys, scope.get(name))
        if value is None:
            log.debug("%s has no value", token)
        return value

    return look_up, bit(name)


def _filtered(source: Expression, stage: Sequence[Token]) -> Expression:
    if not stage or stage[0] not in FILTERS:
        raise ParseError(f"expected a filter after |, not {' '.join(stage) or 'nothing'}")
    name, *words = stage
    apply, wanted = FILTERS[name]
    if len(words) != wanted:
        raise ParseError(f"{name} takes {wanted} arguments, not {len(words)}")
    first, reads = source
    if not words:
        return lambda scope: apply(first(scope)), reads
    second, also_reads = expression(words)
    return lambda scope: apply(first(scope), second(scope)), reads | also_reads
