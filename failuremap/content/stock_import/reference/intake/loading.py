"""One file's way into the database."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from . import merging
from .database import Database
from .errors import AlreadyLoaded, TooManyRejects
from .reading import Reader, Row

log = logging.getLogger(__name__)

BATCH = 500
REMEMBERED = 400


class Part:
    def __init__(self, code: str, title: str) -> None:
        self.code = code
        self.title = title


class Catalogue:
    """The parts that were met lately, to save a query for each row.

    When the recent ones grow too many they become the older ones, and those are dropped.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: dict[str, Part] = {}
        self._older: dict[str, Part] = {}

    def find(self, code: str, title: str) -> Part:
        """The part of that code, or else a new one."""
        key = code.upper()
        if key not in self._recent:
            known = self._older.pop(key) if key in self._older else self._fetch(code)
            self._recent[key] = known or Part(code, title)
        return self._recent[key]

    def note(self, rows: list[Row]) -> bool:
        """Take in the rows, and say whether any gives its part another title."""
        retitles = False
        for _, code, title, _ in rows:
            part = self.find(code, title)
            retitles |= part.title != title
            part.title = title
        return retitles

    def forget(self, codes: Iterable[str]) -> None:
        for key in map(str.upper, codes):
            if not self._recent.pop(key, None):
                self._older.pop(key, None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if len(self._recent) > REMEMBERED:
            self._recent, self._older = {}, self._recent
        try:
            yield
        except BaseException:
            self._recent = {}
            raise

    def _fetch(self, code: str) -> Part | None:
        rows = self._database.run("SELECT code, title FROM parts WHERE code = ?", code)
        return Part(*rows[0]) if rows else None


class Load:
    """Call `run` inside a transaction: a file can be refused after its last row."""

    def __init__(self, database: Database, catalogue: Catalogue, name: str) -> None:
        self._database = database
        self._catalogue = catalogue
        self._name = name
        self._accepted = 0

    def run(self, text: str) -> None:
        file = self._register()
        reader = Reader(text)
        for rows in self._batches(reader):
            merging.merge(self._database, file, rows, retitles=self._catalogue.note(rows))
            self._accepted += len(rows)
        self._settle(file, reader.rejects)

    def _register(self) -> int:
        if self._database.run("SELECT id FROM files WHERE name = ?", self._name):
            raise AlreadyLoaded(self._name)
        self._database.run("INSERT INTO files (name) VALUES (?)", self._name)
        return int(self._database.value("SELECT last_insert_rowid()"))

    def _batches(self, rows: Iterable[Row]) -> Iterator[list[Row]]:
        batch: dict[str, list[Row]] = {}
        for line, code, title, quantity in rows:
            part = self._catalogue.find(code, title)
            if len(batch) == BATCH or _clashes(batch, part, title):
                yield list(chain(*batch.values()))
                batch = {}
            batch.setdefault(part.code, []).append(Row(line, part.code, title, quantity))
        if batch:
            yield list(chain(*batch.values()))

    def _settle(self, file: int, rejects: list[tuple[int, str]]) -> None:
        if len(rejects) > self._accepted:
            raise TooManyRejects(f"{len(rejects)} rejected, and {self._accepted} accepted")
        self._database.insert("rejects", [(file, *reject) for reject in rejects])
        if file % merging.WEEK == 0:
            merging.close_week(self._database, file)
        log.info("%s: %d accepted, %d rejected", self._name, self._accepted, len(rejects))


def _clashes(batch: dict[str, list[Row]], part: Part, title: str) -> bool:
    return part.code in batch and title != batch[part.code][-1].title
