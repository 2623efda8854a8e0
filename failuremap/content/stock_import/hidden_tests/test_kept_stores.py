"""A store that was kept on disk before the repair must still work after it."""

import sqlite3
from contextlib import closing

from intake import Store

KEPT = """
PRAGMA synchronous = OFF;
CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
CREATE TABLE parts (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL COLLATE NOCASE UNIQUE,
    title TEXT NOT NULL, total INTEGER NOT NULL);
CREATE TABLE former_titles (
    part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
    title TEXT NOT NULL, PRIMARY KEY (part, title));
CREATE TABLE listings (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE, PRIMARY KEY (part, file));
CREATE TABLE movements (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
    total INTEGER NOT NULL, PRIMARY KEY (part, file));
CREATE TABLE closings (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    part INTEGER NOT NULL REFERENCES parts ON DELETE CASCADE,
    total INTEGER NOT NULL, PRIMARY KEY (part, file));
CREATE TABLE rejects (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    line INTEGER NOT NULL, reason TEXT NOT NULL);
CREATE TABLE staging (
    line INTEGER PRIMARY KEY, code TEXT NOT NULL, title TEXT NOT NULL, quantity INTEGER NOT NULL);
CREATE VIEW open_movements AS SELECT part, total FROM movements
    WHERE file > (SELECT coalesce(max(file), 0) FROM closings);
CREATE VIEW balances AS SELECT part, sum(total) AS total FROM (
    SELECT part, total, max(file) FROM closings GROUP BY part
    UNION ALL SELECT part, total, NULL FROM open_movements) GROUP BY part;
CREATE TRIGGER keep_title AFTER UPDATE OF title ON parts WHEN old.title <> new.title
    BEGIN INSERT OR IGNORE INTO former_titles VALUES (old.id, old.title); END;
CREATE TRIGGER restate AFTER DELETE ON movements BEGIN
    UPDATE closings SET total = total - old.total WHERE part = old.part AND file >= old.file; END;

INSERT INTO files (name) VALUES ('1'), ('2'), ('3'), ('4'), ('5'), ('6');
INSERT INTO parts VALUES (1, 'H', 'Hinge', 21);
INSERT INTO former_titles VALUES (1, 'Butt');
INSERT INTO listings SELECT id, 1 FROM files;
INSERT INTO movements SELECT id, 1, id FROM files;
INSERT INTO closings VALUES (5, 1, 15);
INSERT INTO rejects VALUES (1, 3, 'cells');
"""


def test_a_store_from_before_the_repair_still_works(tmp_path):
    path = tmp_path / "stock.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(KEPT)
    with closing(Store(path)) as store:
        assert store.stock() == [("H", "Hinge", 21, "6")]
        assert store.rejects("1") == [(3, "cells")]
        for day in range(7, 12):
            store.load(str(day), f"code,title,quantity\nh,Brass hinge,{day}")
        store.withdraw("2")
        assert store.stock() == [("H", "Brass hinge", 64, "11")]
        assert store.files() == [(str(day), day) for day in range(1, 12) if day != 2]
        assert store.former_titles("H") == ["Butt", "Hinge"]


def test_a_kept_store_takes_titles_that_come_and_go(tmp_path):
    path = tmp_path / "stock.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(KEPT)
    with closing(Store(path)) as store:
        for day, titles in enumerate([("Pin", "Hinge"), ("Bolt",), ("Butt", "Bolt"), ("Pin",)], 7):
            store.load(str(day), "code,title,quantity\n" + "".join(f"H,{t},1\n" for t in titles))
            assert store.stock()[0][1] == titles[-1]
