"""HTML pages from templates and plain data."""

from .errors import MissingTemplate, PageError, ParseError, RenderError, StencilError
from .site import Site

__all__ = ["MissingTemplate", "PageError", "ParseError", "RenderError", "Site", "StencilError"]
