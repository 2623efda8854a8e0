"""The tables, and what keeps them in step."""

from .database import Database

SETTINGS = [
    "PRAGMA cache_size = -8000",
    "PRAGMA foreign_keys = ON",
    "PRAGMA busy_timeout = 5000",
]

TABLES = [
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE
    )""",
    """CREATE TABLE parts (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL COLLATE NOCASE UNIQUE,
        title TEXT NOT NULL,
        total INTEGER NOT NULL
    )""",
    """CREATE TABLE former_titles (
        part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
        title TEXT NOT NULL,
        PRIMARY KEY (part, title)
    )""",
    """CREATE TABLE listings (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
        PRIMARY KEY (part, file)
    )""",
    """CREATE TABLE movements (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
        total INTEGER NOT NULL,
        PRIMARY KEY (part, file)
    )""",
    """CREATE TABLE closings (
        file INTEGER NOT NULL,
        part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
        total INTEGER NOT NULL,
        PRIMARY KEY (part, file)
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
    """CREATE VIEW open_movements AS
        SELECT part, total FROM movements
        WHERE file > (SELECT coalesce(max(file), 0) FROM closings)""",
    """CREATE VIEW balances AS
        SELECT part, sum(total) AS total FROM (
            SELECT part, total, max(file) FROM closings GROUP BY part
            UNION ALL
            SELECT part, total, NULL FROM open_movements
        ) GROUP BY part""",
    """CREATE TRIGGER keep_title AFTER UPDATE OF title ON parts WHEN old.title <> new.title
    BEGIN
        INSERT OR IGNORE INTO former_titles VALUES (old.id, old.title);
    END""",
    """CREATE TRIGGER restate AFTER DELETE ON movements
    BEGIN
        UPDATE closings SET total = total - old.total WHERE part = old.part AND file >= old.file;
    END""",
]


def install(database: Database) -> None:
    """Make a connection ready for use, and an empty database too."""
    for setting in SETTINGS:
        database.run(setting)
    if not database.value("SELECT count(*) FROM sqlite_master"):
        database.run_all(TABLES)
