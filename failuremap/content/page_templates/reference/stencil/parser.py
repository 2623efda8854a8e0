"""Turns a template's source into nodes."""

from itertools import count

from . import nodes
from .errors import ParseError
from .expressions import expression
from .lexer import Token, pieces
from .recent import Recent
from .templates import Template

_editions = count(1)


class Reader:
    def __init__(self) -> None:
        self._parsed = Recent()

    def read(self, name: str, source: str) -> Template:
        """The template by itself, without its layout."""
        template: Template | None = self._parsed.get(source)
        if template is None:
            template = self._parsed[source] = _parse(name, source)
        return template


def _parse(name: str, source: str) -> Template:
    parser = _Parser(source)
    try:
        body, _ = parser.until("")
    except ParseError as error:
        error.add_note(f"in {name}, line {parser.line}")
        raise
    return Template(body, parser.blocks, next(_editions), parser.layout)


def _value(tokens: list[Token]) -> nodes.Value:
    return nodes.Value(expression(tokens))


class _Parser:
    def __init__(self, source: str) -> None:
        self.blocks: dict[str, nodes.Body] = {}
        self.layout: str | None = None
        self.line = 1
        self._pieces = enumerate(pieces(source))

    def until(self, *closers: str) -> tuple[nodes.Body, str]:
        """The nodes up to one of these tags, and which it was. "" is the end of the source."""
        body: list[nodes.Node] = []
        for place, piece in self._pieces:
            self.line = piece.line
            if not piece.opener:
                body.append(nodes.Text(piece.source))
            elif piece.opener == "{{":
                body.append(nodes.Show(_value(piece.tokens())))
            elif piece.opener == "{%":
                tokens = piece.tokens()
                kinds = [token.kind for token in tokens]
                if len(kinds) == 1 and kinds[0] in closers:
                    return nodes.Body(body), kinds[0]
                if kinds == ["extends", "text"] and place == 0:
                    self.layout = tokens[1].content
                else:
                    body.append(self._statement(kinds, tokens))
        if "" not in closers:
            raise ParseError("an {% end %} is missing")
        return nodes.Body(body), ""

    def _statement(self, kinds: list[str], tokens: list[Token]) -> nodes.Node:
        match kinds:
            case ["if", *_]:
                test = _value(tokens[1:])
                then, closer = self.until("else", "end")
                otherwise = self.until("end")[0] if closer == "else" else nodes.Body([])
                return nodes.If(test, then, otherwise)
            case ["for", "name", "in", *_]:
                return nodes.For(tokens[1].content, _value(tokens[3:]), self.until("end")[0])
            case ["set", "name", "=", *_]:
                return nodes.Set(tokens[1].content, _value(tokens[3:]))
            case ["include", *_]:
                return nodes.Include(_value(tokens[1:]))
            case ["block", "name"]:
                return self._block(tokens[1].content)
        raise ParseError(f"unexpected tag: {' '.join(tokens)}")

    def _block(self, name: str) -> nodes.Node:
        body, _ = self.until("end")
        if name in self.blocks:
            raise ParseError(f"there are two blocks named {name}")
        self.blocks[name] = body
        return nodes.Block(name)
