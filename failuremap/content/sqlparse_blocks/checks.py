"""Each script is its statements, joined."""


def script(label: str, *statements: str, gap: str = " ") -> tuple[str, str, list[str]]:
    return label, gap.join(statements), list(statements)


BLOCK = script("a block", "BEGIN SELECT 1; SELECT 2; END;")
TRANSACTION = script("a named transaction", "BEGIN TRANSACTION;", "DELETE FROM t;", "COMMIT;")
BARE = script("a bare transaction", "BEGIN;", "SELECT 1;", "ROLLBACK;")
PROCEDURE = script("a procedure", "CREATE PROCEDURE p() BEGIN SELECT 1; END;", "SELECT 2;")
QUOTED = script("a semicolon in quotes", "SELECT 'a; b';", "SELECT 2;")
NESTED = script("a block in a block", "BEGIN BEGIN SELECT 1; END; SELECT 2; END;", "SELECT 3;")
LOWER = script("lower case", "begin work;", "begin select 1; end;", "commit;")
LINES = script("several lines", "BEGIN\nIMMEDIATE;", "BEGIN\n  SELECT 1;\nEND;", gap="\n")
LOCKS = script("two kinds of lock", "BEGIN DEFERRED;", "COMMIT;", "BEGIN EXCLUSIVE;", "COMMIT;")

VARIANTS = [
    [BLOCK, TRANSACTION, BARE, PROCEDURE, QUOTED],
    [NESTED, TRANSACTION, QUOTED],
    [LOWER, BARE, PROCEDURE],
    [LINES, BARE, QUOTED],
    [BLOCK, LOCKS, PROCEDURE],
]
