"""The ways in which the books can refuse something."""


class LedgerError(Exception):
    """The base of every error that this package raises."""


class FormatError(LedgerError):
    """Text that is not in the journal's language."""


class EntryError(LedgerError):
    """An entry that can be read, but not made."""


class RateError(LedgerError):
    """A foreign amount that cannot be valued."""


class ClosingError(LedgerError):
    """A period that cannot be closed."""


class JournalError(LedgerError):
    """A refused line. The reason is in `__cause__`."""

    def __init__(self, line: int, text: str) -> None:
        super().__init__(f"line {line}: {text}")
        self.line = line
