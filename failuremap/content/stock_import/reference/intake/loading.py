"""One file's way into the database."""

import logging
from collections.abc import Iterator
from itertools import islice

from .database import Database
from .errors import AlreadyLoaded, TooManyRejects
from .merging import merge
from .reading import Reader, Row

log = logging.getLogger(__name__)

CHUNK = 1_000


class Load:
    """Call `run` inside a transaction: a file can be refused after its last row."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name
        self._accepted = 0

    def run(self, text: str) -> None:
        file = self._register()
        reader = Reader(text)
        for rows in _chunks(iter(reader)):
            merge(self._database, file, rows)
            self._accepted += len(rows)
            log.info("%s: merged up to line %s", self._name, rows[-1][0])
        self._settle(file, reader.rejects)

    def _register(self) -> int:
        if self._database.run("SELECT id FROM files WHERE name = ?", self._name):
            raise AlreadyLoaded(self._name)
        self._database.run("INSERT INTO files (name) VALUES (?)", self._name)
        return int(self._database.value("SELECT last_insert_rowid()"))

    def _settle(self, file: int, rejects: list[tuple[int, str]]) -> None:
        if len(rejects) > self._accepted:
            raise TooManyRejects(f"{len(rejects)} rejected, and {self._accepted} accepted")
        self._database.run_for_each(
            "INSERT INTO rejects VALUES (?, ?, ?)", [(file, *reject) for reject in rejects]
        )
        log.info("%s: %d accepted, %d rejected", self._name, self._accepted, len(rejects))


def _chunks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while chunk := list(islice(rows, CHUNK)):
        yield chunk
