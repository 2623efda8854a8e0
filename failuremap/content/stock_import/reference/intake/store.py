"""The public calls."""

import logging

from . import merging, reports, schema
from .database import Database
from .errors import IntakeError, LoadError, UnknownFile
from .loading import Catalogue, Load

log = logging.getLogger(__name__)


class Store:
    def __init__(self, path: str = ":memory:") -> None:
        self.database = Database(path)
        schema.install(self.database)
        self._catalogue = Catalogue(self.database)

    def close(self) -> None:
        self.database.close()

    def load(self, name: str, text: str) -> None:
        """Add a file's rows to the stock: all the usable ones, or none."""
        try:
            with self.database.transaction(), self._catalogue.transaction():
                Load(self.database, self._catalogue, name).run(text)
        except IntakeError as error:
            raise LoadError(f"{name} was not loaded") from error

    def withdraw(self, name: str) -> None:
        """Take a file's quantities out of the stock."""
        with self.database.transaction():
            gone = merging.remove(self.database, self._file(name))
        self._catalogue.forget(gone)
        log.info("%s: withdrawn", name)

    def stock(self) -> list[tuple[str, str, int, str]]:
        """Each part's code, title and quantity, and the last file that has it."""
        return reports.stock(self.database)

    def files(self) -> list[tuple[str, int]]:
        """Each file's name, and the sum of its quantities."""
        return reports.files(self.database)

    def rejects(self, name: str) -> list[tuple[int, str]]:
        """The number of each line that was left out, and why."""
        return reports.rejects(self.database, self._file(name))

    def former_titles(self, code: str) -> list[str]:
        """The other titles that a part has had."""
        return reports.former_titles(self.database, code)

    def _file(self, name: str) -> int:
        file: int | None = self.database.value("SELECT id FROM files WHERE name = ?", name)
        if file is None:
            raise UnknownFile(name)
        return file
