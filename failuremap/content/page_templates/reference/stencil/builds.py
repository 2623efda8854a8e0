"""Templates that are joined to their layouts, and ready to use."""

import logging
from collections.abc import Callable

from .errors import ParseError
from .templates import Template

log = logging.getLogger(__name__)


class Builds:
    def __init__(self, read: Callable[[str], Template]) -> None:
        self.changes = 0
        self._read = read
        self._done: dict[str, Template] = {}
        self._users: dict[str, list[str]] = {}

    def get(self, name: str) -> Template:
        if name not in self._done:
            self._make(name)
        return self._done[name]

    def changed(self, name: str) -> None:
        outdated = [name]
        while outdated:
            name = outdated.pop()
            if self._done.pop(name, None) is not None:
                self.changes += 1
                outdated += self._users.pop(name, [])

    def _make(self, name: str) -> None:
        waiting: dict[str, Template] = {}
        above: str | None = name
        while above is not None and above not in self._done:
            if above in waiting:
                raise ParseError(f"{above} extends itself")
            waiting[above] = self._read(above)
            above = waiting[above].layout
        for below, template in reversed(waiting.items()):
            log.debug("building %s", below)
            if above is not None:
                template = template.over(self._done[above])
                self._users.setdefault(above, []).append(below)
            self._done[below], above = template, below
