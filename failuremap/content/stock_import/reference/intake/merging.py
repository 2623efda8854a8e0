"""Moves rows through the staging table into the stock, and takes them out again."""

from .database import Database
from .reading import Row


def merge(database: Database, file: int, rows: list[Row]) -> None:
    database.run_for_each("INSERT INTO staging VALUES (?, ?, ?, ?)", rows)
    _update_parts(database)
    _add_movements(database, file)
    database.run("DELETE FROM staging")


def remove(database: Database, file: int) -> None:
    database.run("DELETE FROM files WHERE id = ?", file)
    database.run("DELETE FROM parts WHERE id NOT IN (SELECT part FROM movements)")


def _update_parts(database: Database) -> None:
    database.run(
        """INSERT INTO parts (code, title)
        SELECT code, title FROM staging ORDER BY line
        ON CONFLICT (code) DO UPDATE SET title = excluded.title"""
    )


def _add_movements(database: Database, file: int) -> None:
    database.run(
        """INSERT INTO movements (file, part, quantity)
        SELECT ?, parts.id, staging.quantity
        FROM staging JOIN parts ON parts.code = staging.code""",
        file,
    )
