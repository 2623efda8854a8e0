"""Turns a template's source into nodes."""

from . import nodes
from .errors import ParseError
from .expressions import expression
from .lexer import Token, pieces


def parse(name: str, source: str) -> tuple[nodes.Template, str | None]:
    """The template by itself, and the name of the layout that it extends."""
    parser = _Parser(source)
    try:
        body, _ = parser.until("")
    except ParseError as error:
        error.add_note(f"in {name}, line {parser.line}")
        raise
    return nodes.Template(body, parser.blocks), parser.layout


class _Parser:
    def __init__(self, source: str) -> None:
        self.blocks: dict[str, list[nodes.Node]] = {}
        self.layout: str | None = None
        self.line = 1
        self._pieces = enumerate(pieces(source))

    def until(self, *closers: str) -> tuple[list[nodes.Node], str]:
        """The nodes up to one of these tags, and which it was. "" is the end of the source."""
        body: list[nodes.Node] = []
        for place, piece in self._pieces:
            self.line = piece.line
            if not piece.opener:
                body.append(nodes.Text(piece.source))
            elif piece.opener == "{{":
                body.append(nodes.Show(expression(piece.tokens())))
            elif piece.opener == "{%":
                tokens = piece.tokens()
                kinds = [token.kind for token in tokens]
                if len(kinds) == 1 and kinds[0] in closers:
                    return body, kinds[0]
                if kinds == ["extends", "text"] and place == 0:
                    self.layout = str(tokens[1])
                else:
                    body.append(self._statement(kinds, tokens))
        if "" not in closers:
            raise ParseError("an {% end %} is missing")
        return body, ""

    def _statement(self, kinds: list[str], tokens: list[Token]) -> nodes.Node:
        match kinds:
            case ["if", *_]:
                test = expression(tokens[1:])
                then, closer = self.until("else", "end")
                return nodes.If(test, then, self.until("end")[0] if closer == "else" else [])
            case ["for", "name", "in", *_]:
                return nodes.For(str(tokens[1]), expression(tokens[3:]), self.until("end")[0])
            case ["set", "name", "=", *_]:
                return nodes.Set(str(tokens[1]), expression(tokens[3:]))
            case ["include", *_]:
                return nodes.Include(expression(tokens[1:]))
            case ["block", "name"]:
                return self._block(str(tokens[1]))
        raise ParseError(f"unexpected tag: {' '.join(tokens)}")

    def _block(self, name: str) -> nodes.Node:
        body, _ = self.until("end")
        if name in self.blocks:
            raise ParseError(f"there are two blocks named {name}")
        self.blocks[name] = body
        return nodes.Block(name)
