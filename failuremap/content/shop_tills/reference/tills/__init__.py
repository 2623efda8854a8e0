"""The tills of a shop, and their client for the price server."""

from .catalogue import Catalogue
from .errors import Declined, Unavailable, UnknownItem
from .till import Till

__all__ = ["Catalogue", "Declined", "Till", "Unavailable", "UnknownItem"]
