"""Source as coloured pieces, which the browser sets as text."""

from functools import lru_cache
from itertools import groupby
from typing import Any

from pygments import token
from pygments.lexers.python import PythonLexer

from failuremap.core.diffs import lines_of

_COLOURS = (
    (token.Keyword, "keyword"),
    (token.Operator.Word, "keyword"),
    (token.String, "string"),
    (token.Number, "number"),
    (token.Comment, "comment"),
    (token.Name.Function, "definition"),
    (token.Name.Class, "definition"),
    (token.Name.Decorator, "definition"),
)


@lru_cache(maxsize=256)
def _colour(kind: Any) -> str:
    return next((name for family, name in _COLOURS if kind in family), "")


@lru_cache(maxsize=64)
def coloured_lines(source: str) -> list[list[tuple[str, str]]]:
    """For each line, its pieces as (colour, text)."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    lines: list[list[tuple[str, str]]] = [[]]
    tokens = PythonLexer().get_tokens_unprocessed(source + "\n")
    for colour, run in groupby(tokens, key=lambda found: _colour(found[1])):
        first, *others = "".join(text for *_, text in run).split("\n")
        lines[-1].append((colour, first))
        lines += [[(colour, text)] for text in others]
    return lines[: len(lines_of(source))]
