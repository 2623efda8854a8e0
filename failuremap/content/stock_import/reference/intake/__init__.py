"""Imports suppliers' delivery files into a stock database."""

from .errors import (
    AlreadyLoaded,
    BadHeader,
    DatabaseError,
    IntakeError,
    LoadError,
    TooManyRejects,
    UnknownFile,
)
from .store import Store

__all__ = [
    "AlreadyLoaded",
    "BadHeader",
    "DatabaseError",
    "IntakeError",
    "LoadError",
    "Store",
    "TooManyRejects",
    "UnknownFile",
]
