"""The parts of a parsed template. Each writes itself to a page."""

from typing import TYPE_CHECKING

from .expressions import Expression
from .names import Names, bit
from .scope import Scope
from .values import html, items, text

if TYPE_CHECKING:
    from .page import Page


class Node:
    """It knows which names it reads and sets in the scope around it."""

    reads: Names = 0
    sets: Names = 0

    def __init__(self, *parts: "Node") -> None:
        for part in parts:
            self.reads |= part.reads
            self.sets |= part.sets

    def write(self, page: "Page", scope: Scope) -> None:
        raise NotImplementedError


class Body(Node):
    """Nodes in a row."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes: list[Node] = []
        for node in reversed(nodes):
            self.reads |= node.reads
            self.sets |= node.sets
            if self.nodes and isinstance(node, Text) and isinstance(self.nodes[-1], Text):
                self.nodes[-1].source = node.source + self.nodes[-1].source
            else:
                self.nodes.append(node)
        self.nodes.reverse()

    def scope_in(self, outer: Scope) -> Scope:
        return outer.inner() if self.sets else outer

    def write(self, page: "Page", scope: Scope) -> None:
        for node in self.nodes:
            node.write(page, scope)


class Text(Node):
    def __init__(self, source: str) -> None:
        self.source = source

    def write(self, page: "Page", scope: Scope) -> None:
        page.parts.append(self.source)


class Value(Node):
    """What a tag works out, before it does anything with it."""

    def __init__(self, expression: Expression) -> None:
        self.of, self.reads = expression


class Show(Node):
    def __init__(self, value: Value) -> None:
        super().__init__(value)
        self.value = value

    def write(self, page: "Page", scope: Scope) -> None:
        page.parts.append(html(self.value.of(scope)))


class Set(Node):
    def __init__(self, name: str, value: Value) -> None:
        super().__init__(value)
        self.name, self.value = name, value
        self.sets = bit(name)

    def write(self, page: "Page", scope: Scope) -> None:
        scope.assign(self.name, self.value.of(scope))


class If(Node):
    def __init__(self, test: Value, then: Body, otherwise: Body) -> None:
        super().__init__(test, then, otherwise)
        self.test, self.then, self.otherwise = test, then, otherwise

    def write(self, page: "Page", scope: Scope) -> None:
        (self.then if self.test.of(scope) else self.otherwise).write(page, scope)


class For(Node):
    def __init__(self, name: str, source: Value, body: Body) -> None:
        self.name, self.source, self.body = name, source, body
        self.reads = source.reads | body.reads & ~(bit(name) | bit("loop"))

    def write(self, page: "Page", scope: Scope) -> None:
        rows, turn = items(self.source.of(scope)), scope.inner()
        for number, row in enumerate(rows, 1):
            turn.assign("loop", {"number": number, "last": number == len(rows)})
            turn.assign(self.name, row)
            self.body.write(page, self.body.scope_in(turn))


class Include(Node):
    def __init__(self, name: Value) -> None:
        super().__init__(name)
        self.name = name

    def write(self, page: "Page", scope: Scope) -> None:
        page.insert(text(self.name.of(scope)), scope.inner())


class Block(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, page: "Page", scope: Scope) -> None:
        body = page.block(self.name)
        body.write(page, body.scope_in(scope))
