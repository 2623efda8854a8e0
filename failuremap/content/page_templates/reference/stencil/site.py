"""A set of named templates, and the pages made from them."""

import logging
from collections.abc import Mapping

from .builds import Builds
from .errors import MissingTemplate, PageError, StencilError
from .fragments import Fragments
from .page import Page
from .parser import Reader
from .scope import Scope
from .templates import Template

log = logging.getLogger(__name__)


class Site:
    def __init__(self) -> None:
        self._sources: dict[str, str] = {}
        self._reader = Reader()
        self._builds = Builds(self._read)
        self._fragments = Fragments(self._builds)

    def save(self, name: str, source: str) -> None:
        """Add a template, or replace it. It is not read until a page needs it."""
        if self._sources.get(name) != source:
            self._sources[name] = source
            self._builds.changed(name)
        log.info("saved %s", name)

    def delete(self, name: str) -> None:
        self._sources.pop(name, None)
        self._builds.changed(name)
        log.info("deleted %s", name)

    def render(self, name: str, data: Mapping[str, object] | None = None) -> str:
        page = Page(self._builds, self._fragments)
        try:
            page.insert(name, Scope(data or {}))
        except StencilError as error:
            raise PageError(f"cannot render {name}") from error
        log.info("rendered %s", name)
        return "".join(page.parts)

    def _read(self, name: str) -> Template:
        if name not in self._sources:
            raise MissingTemplate(f"no template is named {name!r}")
        return self._reader.read(name, self._sources[name])
