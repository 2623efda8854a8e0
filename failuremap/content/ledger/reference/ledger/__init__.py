"""Double-entry books for a small club, kept as a plain-text journal."""

from .books import Books
from .errors import (
    ClosingError,
    EntryError,
    FormatError,
    JournalError,
    LedgerError,
    RateError,
)
from .journal import read_journal
from .statements import account_statement, balance_sheet, income_statement

__all__ = [
    "Books",
    "ClosingError",
    "EntryError",
    "FormatError",
    "JournalError",
    "LedgerError",
    "RateError",
    "account_statement",
    "balance_sheet",
    "income_statement",
    "read_journal",
]
