"""What can go wrong."""


class StencilError(Exception):
    """The base of this package's errors."""


class ParseError(StencilError):
    """A template is not written as the README says."""


class MissingTemplate(StencilError):
    """The site has no template of that name."""


class RenderError(StencilError):
    """A value is of no use where it stands."""


class PageError(StencilError):
    """A page could not be made. One of the other errors is its cause."""
