"""The questions that the database can answer."""

from .database import Database


def stock(database: Database) -> list[tuple[str, str, int, str]]:
    # Beside max(), SQLite takes a plain column from the row that has the maximum.
    rows = database.run(
        """SELECT parts.code, parts.title, parts.total, files.name, max(files.id)
        FROM parts
        JOIN listings ON listings.part = parts.id
        JOIN files ON files.id = listings.file
        GROUP BY parts.id
        ORDER BY parts.code"""
    )
    return [row[:4] for row in rows]


def files(database: Database) -> list[tuple[str, int]]:
    return database.run(
        """SELECT files.name, coalesce(sum(movements.total), 0)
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
        WHERE parts.code = ?
        ORDER BY former_titles.title""",
        code,
    )
    return [title for (title,) in rows]
