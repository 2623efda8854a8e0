"""The tables, and what keeps them in step."""

from .database import Database

SETTINGS = [
    "PRAGMA cache_size = -8000",
    "PRAGMA foreign_keys = ON",
    "PRAGMA busy_timeout = 5000",
]

TABLES = [
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE
    )""",
    """CREATE TABLE parts (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL COLLATE NOCASE UNIQUE,
        title TEXT NOT NULL
    )""",
    """CREATE TABLE former_titles (
        part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
        title TEXT NOT NULL,
        PRIMARY KEY (part, title)
    )""",
    """CREATE TABLE movements (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        part INTEGER NOT NULL REFERENCES parts,
        quantity INTEGER NOT NULL
    )""",
    """CREATE TABLE rejects (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        line INTEGER NOT NULL,
        reason TEXT NOT NULL
    )""",
    """CREATE TABLE staging (
        line INTEGER PRIMARY KEY,
        code TEXT NOT NULL,
        title TEXT NOT NULL,
        quantity INTEGER NOT NULL
    )""",
    """CREATE TRIGGER keep_title AFTER UPDATE OF title ON parts WHEN old.title <> new.title
    BEGIN
        INSERT INTO former_titles VALUES (old.id, old.title) ON CONFLICT DO NOTHING;
    END""",
]


def install(database: Database) -> None:
    """Make a connection ready for use, and an empty database too."""
    for setting in SETTINGS:
        database.run(setting)
    if not database.value("SELECT count(*) FROM sqlite_master"):
        database.run_all(TABLES)
