"""The questions that the database can answer."""

from .database import Database


def stock(database: Database) -> list[tuple[str, str, int, str]]:
    # Beside max(), SQLite takes a plain column from the row that has the maximum.
    rows = database.run(
        """SELECT parts.code, parts.title, sum(movements.quantity), files.name, max(files.id)
        FROM parts
        JOIN movements ON movements.part = parts.id
        JOIN files ON files.id = movements.file
        GROUP BY parts.id
        ORDER BY parts.code"""
    )
    return [row[:4] for row in rows]


def files(database: Database) -> list[tuple[str, int]]:
    return database.run(
        """SELECT files.name, coalesce(sum(movements.quantity), 0)
        FROM files LEFT JOIN movements ON movements.file = files.id
        GROUP BY files.id
        ORDER BY files.id"""
    )


def rejects(database: Database, file: int) -> list[tuple[int, str]]:
    return database.run("SELECT line, reason FROM rejects WHERE file = ? ORDER BY line", file)


def former_titles(database: Database, code: str) -> list[str]:
    rows = database.run(
        """SELECT former_titles.title
        FROM former_titles JOIN parts ON former_titles.part = parts.id
        WHERE parts.code = ? AND former_titles.title <> parts.title
        ORDER BY former_titles.title""",
        code,
    )
    return [title for (title,) in rows]
