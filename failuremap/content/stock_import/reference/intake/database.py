"""A thin layer over the connection: transactions and errors."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from .errors import DatabaseError

# Long statements are quicker, and with only a few lengths each is compiled just once.
ROWS_AT_ONCE = (96, 12, 1)


class Database:
    def __init__(self, path: str) -> None:
        # Transactions are begun here, and never by the sqlite3 module.
        self._connection = sqlite3.connect(path, isolation_level=None)

    def close(self) -> None:
        self._connection.close()

    def trace(self, show: Callable[[str], object] | None) -> None:
        self._connection.set_trace_callback(show)

    def run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise DatabaseError("the database refused a statement") from error

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        start = 0
        for size in ROWS_AT_ONCE:
            for end in range(start + size, len(rows) + 1, size):
                marks = ", ".join([f"({', '.join('?' * len(rows[start]))})"] * size)
                self.run(f"INSERT INTO {table} VALUES {marks}", *chain(*rows[start:end]))
                start = end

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
