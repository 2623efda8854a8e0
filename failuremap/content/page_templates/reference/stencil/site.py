"""A set of named templates, and the pages made from them."""

import logging
from collections.abc import Mapping

from .builds import Builds
from .errors import MissingTemplate, PageError, StencilError
from .nodes import Page, Template
from .parser import parse
from .scope import Scope

log = logging.getLogger(__name__)


class Site:
    def __init__(self) -> None:
        self._sources: dict[str, str] = {}
        self._builds = Builds(self._build)

    def save(self, name: str, source: str) -> None:
        """Add a template, or replace it. It is not read until a page needs it."""
        self._sources[name] = source
        self._builds.changed(name)
        log.info("saved %s", name)

    def delete(self, name: str) -> None:
        self._sources.pop(name, None)
        self._builds.changed(name)
        log.info("deleted %s", name)

    def render(self, name: str, data: Mapping[str, object] | None = None) -> str:
        page = Page(self._builds.get)
        try:
            page.insert(name, Scope(data or {}))
        except StencilError as error:
            raise PageError(f"cannot render {name}") from error
        log.info("rendered %s", name)
        return "".join(page.parts)

    def _build(self, name: str) -> Template:
        if name not in self._sources:
            raise MissingTemplate(f"no template is named {name!r}")
        template, layout = parse(name, self._sources[name])
        return template if layout is None else template.over(self._builds.get(layout))
