"""Keeps what has been built, until something that went into it changes."""

import logging
from collections.abc import Callable

from .errors import ParseError
from .nodes import Template

log = logging.getLogger(__name__)


class Builds:
    def __init__(self, build: Callable[[str], Template]) -> None:
        self._build = build
        self._done: dict[str, Template] = {}
        self._made_from: dict[str, set[str]] = {}
        self._under_way: dict[str, set[str]] = {}

    def get(self, name: str) -> Template:
        if name not in self._done:
            self._make(name)
        for used in self._under_way.values():
            used.update(self._made_from[name])
        return self._done[name]

    def changed(self, name: str) -> None:
        outdated = [built for built, used in self._made_from.items() if name in used]
        for built in outdated:
            del self._done[built], self._made_from[built]

    def _make(self, name: str) -> None:
        if name in self._under_way:
            raise ParseError(f"{name} extends itself")
        log.debug("building %s", name)
        used = self._under_way[name] = {name}
        try:
            self._done[name] = self._build(name)
            self._made_from[name] = used
        finally:
            del self._under_way[name]
