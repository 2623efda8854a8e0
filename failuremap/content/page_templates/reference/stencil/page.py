"""One rendering: the text so far, and the templates that are being written."""

from functools import partial

from .builds import Builds
from .digests import digest
from .errors import RenderError
from .fragments import Fragment, Fragments
from .names import Names, members
from .nodes import Body
from .scope import Scope
from .templates import Template

MOST_INCLUDES = 20


class Page:
    def __init__(self, builds: Builds, fragments: Fragments) -> None:
        self.parts: list[str] = []
        self._builds = builds
        self._fragments = fragments
        self._digests: dict[int, object] = {}
        self._open: list[tuple[Template, Fragment]] = []

    def insert(self, name: str, scope: Scope) -> None:
        room = MOST_INCLUDES + 1 - len(self._open)
        if not room:
            raise RenderError(f"includes are nested more than {MOST_INCLUDES} deep")
        describe = partial(self._describe, scope)
        fragment = self._fragments.find(name, describe)
        if fragment is None or fragment.levels > room:
            fragment = self._write(name, scope)
            self._fragments.keep(name, describe, fragment)
        self.parts.append(fragment.text)
        if self._open:
            self._open[-1][1].take_in(fragment)

    def block(self, name: str) -> Body:
        return self._open[-1][0].blocks[name]

    def _write(self, name: str, scope: Scope) -> Fragment:
        template = self._builds.get(name)
        fragment, start = Fragment(name, template), len(self.parts)
        scope.fetch(template.reads)
        self._open.append((template, fragment))
        template.body.write(self, template.body.scope_in(scope))
        self._open.pop()
        fragment.text = "".join(self.parts[start:])
        del self.parts[start:]
        return fragment

    def _describe(self, scope: Scope, names: Names) -> tuple[object, ...]:
        scope.fetch(names)
        return tuple([digest(scope.get(name), self._digests) for name in members(names)])
