"""Moves rows through the staging table into the stock, and takes them out again."""

from .database import Database
from .reading import Row

# Files come on working days.
WEEK = 5


def merge(database: Database, file: int, rows: list[Row], *, retitles: bool) -> None:
    database.insert("staging", rows)
    if retitles:
        _tidy_titles(database)
    _update_parts(database)
    _add_listings(database, file)
    _add_movements(database, file)
    database.run("DELETE FROM staging")


def close_week(database: Database, file: int) -> None:
    database.run(
        """INSERT INTO closings (file, part, total)
        SELECT ?, part, total FROM balances
        WHERE part IN (SELECT part FROM open_movements)""",
        file,
    )


def remove(database: Database, file: int) -> list[str]:
    """Gives the codes of the parts that went with the file."""
    parts = database.run("SELECT part FROM listings WHERE file = ?", file)
    database.run("DELETE FROM files WHERE id = ?", file)
    _recount(database, [part for (part,) in parts])
    gone = database.run(
        "DELETE FROM parts WHERE id NOT IN (SELECT part FROM listings) RETURNING code"
    )
    return [code for (code,) in gone]


def _recount(database: Database, parts: list[int]) -> None:
    balances = dict(database.run("SELECT part, total FROM balances"))
    for part in parts:
        database.run("UPDATE parts SET total = ? WHERE id = ?", balances.get(part, 0), part)


def _tidy_titles(database: Database) -> None:
    database.run(
        """DELETE FROM former_titles WHERE (part, title) IN (
            SELECT parts.id, staging.title FROM staging JOIN parts USING (code)
            WHERE staging.title <> parts.title
        )"""
    )


def _update_parts(database: Database) -> None:
    database.run(
        """INSERT INTO parts (code, title, total)
        SELECT code, title, quantity FROM staging ORDER BY line
        ON CONFLICT (code) DO UPDATE SET title = excluded.title, total = total + excluded.total"""
    )


def _add_listings(database: Database, file: int) -> None:
    database.run(
        """INSERT OR IGNORE INTO listings (file, part)
        SELECT ?, parts.id FROM staging JOIN parts USING (code)""",
        file,
    )


def _add_movements(database: Database, file: int) -> None:
    database.run(
        """INSERT INTO movements (file, part, total)
        SELECT ?, parts.id, sum(staging.quantity) AS total
        FROM staging JOIN parts USING (code)
        GROUP BY parts.id HAVING sum(staging.quantity) <> 0
        ON CONFLICT (part, file) DO UPDATE SET total = total + excluded.total""",
        file,
    )
