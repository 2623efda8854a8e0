"""Cuts a template into text and tags, and a tag into tokens."""

import re
from collections.abc import Iterator

from .errors import ParseError

RESERVED = {"if", "else", "end", "for", "in", "set", "include", "extends", "block", "|", "="}

_TAG = re.compile(r"(\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\})", re.DOTALL)
_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
_KINDS = re.compile(r'"(?P<text>[^"]*)"|(?P<name>[a-z_]\w*)|(?P<path>[a-z_]\w*(?:\.\w+)+)', re.A)


class Token(str):
    """A word of a tag, which knows what kind of word it is."""

    kind: str
    content: str


class Piece:
    """A stretch of text, or one tag."""

    def __init__(self, source: str, line: int, is_tag: bool) -> None:
        self.source = source
        self.line = line
        self.opener = source[:2] if is_tag else ""

    def tokens(self) -> list[Token]:
        return [_token(word) for word in _WORD.findall(self.source[2:-2])]


def pieces(source: str) -> Iterator[Piece]:
    line = 1
    for place, part in enumerate(_TAG.split(source)):
        if part:
            yield Piece(part, line, is_tag=place % 2 == 1)
        line += part.count("\n")


def _token(word: str) -> Token:
    token = Token(word)
    if word in RESERVED:
        token.kind = token.content = word
    elif (match := _KINDS.fullmatch(word)) and match.lastgroup:
        token.kind, token.content = match.lastgroup, match[match.lastgroup]
    else:
        raise ParseError(f"cannot read {word}")
    return token
