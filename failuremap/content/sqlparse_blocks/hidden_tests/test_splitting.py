"""Statements beyond the contract's small part of SQL."""

from io import StringIO
from itertools import product

import pytest
import sqlparse

BLOCK = "BEGIN\n  SELECT 1;\n  SELECT 2;\nEND;"
STATEMENTS = [
    "BEGIN TRANSACTION ISOLATION LEVEL SERIALIZABLE;",
    "BEGIN IMMEDIATE TRANSACTION;",
    "BEGIN /* note */ TRANSACTION;",
    "begin -- note\n work;",
    "BEGIN /* note */ ;",
    "BEGIN\t\r\n;",
    "BEGIN TRANSACTION first_step WITH MARK 'a; b';",
    "BEGIN WORK READ ONLY;",
    "START TRANSACTION;",
    "ROLLBACK TO SAVEPOINT a;",
    "END WORK;",
    "SELECT 1 AS begin;",
    "SELECT 1);",
    "SELECT @begin, :begin, begin(1), begin.a FROM t;",
    "SELECT 1 -- begin\nFROM t;",
    "SELECT go FROM t;",
    "DO $x$ BEGIN PERFORM 1; END $x$;",
    "CREATE PROCEDURE p() BEGIN SELECT CASE WHEN a THEN CASE WHEN b THEN 1 END END; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN IF a THEN IF b THEN SELECT 1; END IF; ELSE SELECT 2; END IF; END;",
    "SELECT CASE WHEN a THEN 1 END, (SELECT 2) FROM t;",
    "SELECT a AS case FROM t;",
    "COMMIT WORK;",
    ";",
    "CREATE INDEX i ON t (a);",
    "CREATE PROCEDURE p() BEGIN END;",
    "CREATE PROCEDURE p() outer_block: BEGIN SELECT 1; END outer_block;",
    "CREATE PROCEDURE p() BEGIN IF a THEN BEGIN SELECT 1; END; END IF; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN LOOP SELECT 1; END LOOP; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN DECLARE EXIT HANDLER FOR a BEGIN ROLLBACK; END; SELECT 2; END;",
    "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; SELECT 2; END;",
    "CREATE TRIGGER g AFTER INSERT ON t WHEN (a) BEGIN SELECT CASE a WHEN 1 THEN 2 END; END;",
    "END;",
    "END TRANSACTION;",
    "SAVEPOINT a;",
    "SELECT CASE WHEN a THEN 1 ELSE 2 END FROM t;",
    "SELECT CASE a WHEN 1 THEN CASE b WHEN 2 THEN 3 END END;",
    'SELECT begin_date, t.begin, t.end, "begin", `begin`, [begin] FROM t;',
    "SELECT 'BEGIN; x', 1 /* BEGIN */ FROM t;",
    "SELECT a FROM t FOR UPDATE;",
    "SELECT IF(a, 1, 2) FROM t;",
    "DROP TABLE IF EXISTS t;",
    "CREATE TABLE IF NOT EXISTS t (work int, beginning date);",
    "CREATE VIEW v AS SELECT CASE WHEN a THEN 1 END FROM t;",
    "DECLARE c CURSOR FOR SELECT 1;",
    "CREATE RULE r AS ON INSERT TO t DO (DELETE FROM a; DELETE FROM b);",
    "CREATE TRIGGER g AFTER INSERT ON t FOR EACH ROW BEGIN DELETE FROM a; DELETE FROM b; END;",
    "CREATE OR REPLACE PROCEDURE p() BEGIN IF a THEN SELECT 1; END IF; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN WHILE a DO SELECT 1; END WHILE; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN DECLARE a int; BEGIN SELECT 1; END; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN SELECT CASE WHEN a THEN 1 END; SELECT 2; END;",
    "CREATE PROCEDURE p() BEGIN START TRANSACTION; DELETE FROM t; COMMIT; END;",
    "CREATE FUNCTION f() RETURNS int AS $$ BEGIN RETURN 1; END; $$ LANGUAGE plpgsql;",
    BLOCK,
    "begin /* note */ select 1; -- note\n select 2; end;",
    "BEGIN SELECT work FROM t; SET TRANSACTION READ ONLY; SELECT 2; END;",
    "BEGIN DELETE FROM t; COMMIT; SELECT 1; ROLLBACK; END;",
    "BEGIN EXECUTE IMMEDIATE 'x'; SELECT (1); END;",
    "BEGIN CALL p(); SET a = 1; END;",
    "BEGIN a := 1; b := 2; END;",
    "BEGIN END;",
    "BEGIN NULL; END;",
    "BEGIN SELECT 'END;', t.end, \"end\" /* END; */ FROM t; SELECT 2; END;",
    "BEGIN workers := 1; transactions := 2; END;",
]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_statement_is_one_piece(statement):
    script = [statement, "BEGIN;", statement, "SELECT 1;", "COMMIT;"]
    assert sqlparse.split("\n".join(script)) == script


def test_a_statement_is_one_piece_between_blocks():
    for statement in STATEMENTS:
        script = [BLOCK, statement, BLOCK, "SELECT 1"]
        assert sqlparse.split("\n".join(script)) == script


def test_go_ends_a_batch():
    assert sqlparse.split("SELECT 1\nGO\nBEGIN WORK\nGO 2\nSELECT 2; SELECT 3") == [
        "SELECT 1\nGO",
        "BEGIN WORK\nGO 2",
        "SELECT 2;",
        "SELECT 3",
    ]


def test_a_comment_on_the_same_line_stays_with_its_statement():
    assert sqlparse.split("BEGIN; -- a\nSELECT 1; -- b\n") == ["BEGIN; -- a", "SELECT 1; -- b"]


@pytest.mark.parametrize("script", ["", "  \n", "BEGIN", "SELECT 1; BEGIN", "BEGIN SELECT 1; SEL"])
def test_an_unfinished_script_loses_no_text(script):
    assert "".join("".join(sqlparse.split(script)).split()) == "".join(script.split())


def test_an_unfinished_block_does_not_reach_the_next_call():
    sqlparse.split("BEGIN SELECT 1;")
    assert len(sqlparse.split("SELECT 1; SELECT 2;")) == 2


def test_every_way_of_splitting_gets_the_repair():
    script = f"BEGIN;  {BLOCK}\nCOMMIT;"
    statements = sqlparse.parse(script)
    assert len(statements) == len(list(sqlparse.parsestream(script))) == 3
    assert "".join(map(str, statements)) == script
    assert sqlparse.split(script, strip_semicolon=True) == ["BEGIN", BLOCK[:-1], "COMMIT"]
    assert sqlparse.split(script.encode()) == sqlparse.split(script)


@pytest.mark.parametrize(
    "gap", [" ", "\t", "\r\n", "\n\n   ", "/**/", " -- a\n /* b; */ "], ids=repr
)
def test_white_space_and_comments_decide_nothing(gap):
    starts = ["BEGIN ;", "BEGIN TRANSACTION ;", "BEGIN EXCLUSIVE ;", "BEGIN DEFERRED TRANSACTION ;"]
    for start, case in product(starts, [str.upper, str.lower, str.title]):
        script = [start, "BEGIN SELECT 1 ; SELECT 2 ; END ;", "COMMIT ;"]
        script = [case(statement).replace(" ", gap) for statement in script]
        assert sqlparse.split("\n".join(script)) == script


def test_a_comment_may_come_before_a_statement():
    script = ["-- first\nBEGIN;", f"/* second */ {BLOCK}", "/* third */ BEGIN WORK;", "SELECT 1;"]
    assert sqlparse.split("\n".join(script)) == script


def test_go_ends_even_an_unfinished_block():
    for start in ("BEGIN SELECT 1", "CREATE PROCEDURE p() BEGIN SELECT 1;", "SELECT (1"):
        script = [f"{start}\nGO", "SELECT 2;", "SELECT 3;"]
        assert sqlparse.split("\n".join(script)) == script


def test_blocks_may_be_deep():
    block = "BEGIN " * 30 + "SELECT 1; END; " * 30
    assert sqlparse.split(f"{block}SELECT 2;") == [block.strip(), "SELECT 2;"]


def test_two_scripts_can_be_read_in_turns():
    one, other = (sqlparse.parsestream(StringIO(text * 3)) for text in (BLOCK, "BEGIN;"))
    pairs = zip(one, other, strict=True)
    assert [(str(left), str(right)) for left, right in pairs] == [(BLOCK, "BEGIN;")] * 3


def test_the_words_of_a_transaction_are_still_separate_tokens():
    (statement,) = sqlparse.parse("begin transaction;")
    assert [token.value for token in statement.flatten()] == ["begin", " ", "transaction", ";"]
    assert sqlparse.format("begin; commit;", keyword_case="upper").startswith("BEGIN;")
