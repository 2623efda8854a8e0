"""The parts of a parsed template. Each writes itself to a page."""

from collections.abc import Callable

from .errors import RenderError
from .expressions import Expression
from .scope import Scope
from .values import html, items, text

MOST_INCLUDES = 20


class Node:
    def write(self, page: "Page", scope: Scope) -> None:
        raise NotImplementedError


class Template:
    def __init__(self, body: list[Node], blocks: dict[str, list[Node]]) -> None:
        self.body = body
        self.blocks = blocks

    def over(self, layout: "Template") -> "Template":
        """The layout, with this template's blocks in place of its own."""
        return Template(layout.body, layout.blocks | self.blocks)


class Page:
    """One rendering: the text so far, and the templates that are being written."""

    def __init__(self, find: Callable[[str], Template]) -> None:
        self.parts: list[str] = []
        self.templates: list[Template] = []
        self._find = find

    def insert(self, name: str, scope: Scope) -> None:
        if len(self.templates) > MOST_INCLUDES:
            raise RenderError(f"includes are nested more than {MOST_INCLUDES} deep")
        template = self._find(name)
        self.templates.append(template)
        self.write(template.body, scope)
        self.templates.pop()

    def write(self, nodes: list[Node], scope: Scope) -> None:
        for node in nodes:
            node.write(self, scope)


class Text(Node):
    def __init__(self, source: str) -> None:
        self.source = source

    def write(self, page: Page, scope: Scope) -> None:
        page.parts.append(self.source)


class Show(Node):
    def __init__(self, value: Expression) -> None:
        self.value = value

    def write(self, page: Page, scope: Scope) -> None:
        page.parts.append(html(self.value(scope)))


class Set(Node):
    def __init__(self, name: str, value: Expression) -> None:
        self.name, self.value = name, value

    def write(self, page: Page, scope: Scope) -> None:
        scope.assign(self.name, self.value(scope))


class If(Node):
    def __init__(self, test: Expression, then: list[Node], otherwise: list[Node]) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise

    def write(self, page: Page, scope: Scope) -> None:
        page.write(self.then if self.test(scope) else self.otherwise, scope)


class For(Node):
    def __init__(self, name: str, source: Expression, body: list[Node]) -> None:
        self.name, self.source, self.body = name, source, body

    def write(self, page: Page, scope: Scope) -> None:
        rows = items(self.source(scope))
        for number, row in enumerate(rows, 1):
            loop = {"number": number, "last": number == len(rows)}
            page.write(self.body, scope.inner({"loop": loop, self.name: row}))


class Include(Node):
    def __init__(self, name: Expression) -> None:
        self.name = name

    def write(self, page: Page, scope: Scope) -> None:
        page.insert(text(self.name(scope)), scope.inner({}))


class Block(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, page: Page, scope: Scope) -> None:
        page.write(page.templates[-1].blocks[self.name], scope.inner({}))
