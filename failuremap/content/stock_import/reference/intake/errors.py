"""What can go wrong."""


class IntakeError(Exception):
    """The base of this package's errors."""


class LoadError(IntakeError):
    """A file was refused, and nothing has changed. One of the other errors is its cause."""


class AlreadyLoaded(IntakeError):
    """The store has a file of that name."""


class BadHeader(IntakeError):
    """The first line does not name the columns that are needed."""


class TooManyRejects(IntakeError):
    """Most of the rows are unusable, so the rest are not to be trusted."""


class UnknownFile(IntakeError):
    """The store has no file of that name."""


class DatabaseError(IntakeError):
    """SQLite refused a statement."""
