"""A thin layer over the connection: transactions, logging and errors."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .errors import DatabaseError

log = logging.getLogger(__name__)


class Database:
    def __init__(self, path: str) -> None:
        # Transactions are begun here, and never by the sqlite3 module.
        self._connection = sqlite3.connect(path, isolation_level=None)

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._reporting(statement):
            return self._connection.execute(statement, values).fetchall()

    def run_for_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._reporting(statement):
            self._connection.executemany(statement, rows)

    def run_all(self, statements: Iterable[str]) -> None:
        with self.transaction():
            for statement in statements:
                self.run(statement)

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One may stand inside another."""
        self.run("SAVEPOINT work")
        try:
            yield
        except BaseException:
            self.run("ROLLBACK TO work")
            raise
        finally:
            self.run("RELEASE work")

    @contextmanager
    def _reporting(self, statement: str) -> Iterator[None]:
        log.debug("%s", " ".join(statement.split()))
        try:
            yield
        except sqlite3.Error as error:
            raise DatabaseError("the database refused a statement") from error
