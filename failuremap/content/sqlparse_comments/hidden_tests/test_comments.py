"""Comments and hints in SQL beyond the contract's simple queries."""

import random

import pytest
import sqlparse
from sqlparse import tokens


def stripped(sql, **options):
    return sqlparse.format(sql, strip_comments=True, **options)


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("SELECT a/* note */FROM t", "SELECT a FROM t"),
        ("SELECT/* one *//* two */a FROM t", "SELECT a FROM t"),
        ("SELECT a-- note\nFROM t", "SELECT a FROM t"),
        ("SELECT 1 -/* note */- 2", "SELECT 1 - - 2"),
        ("SELECT a # note\nFROM t", "SELECT a FROM t"),
        ("SELECT a /* one\ntwo */ FROM t /**/", "SELECT a FROM t"),
        ("SELECT f(/* x */a, b) FROM t", "SELECT f(a, b) FROM t"),
        ("SELECT (SELECT (SELECT 1 /* deep */ + 2)) -- end", "SELECT (SELECT (SELECT 1 + 2))"),
        ("SELECT CASE /* x */ WHEN a THEN 1 -- y\nEND", "SELECT CASE WHEN a THEN 1 END"),
        ("SELECT a /* b+c */ , /* + d */ e -- + f\n", "SELECT a , e"),
        ("SELECT a /* was /*+ FAST */ FROM t", "SELECT a FROM t"),
        ("SELECT a -- was --+ FAST\nFROM t", "SELECT a FROM t"),
        ("SELECT a -- was /*+ FAST */\nFROM t", "SELECT a FROM t"),
        ("SELECT a /*\n+ b */ --\n+ c", "SELECT a + c"),
        ("SELECT a /* it's */ , 'b' /* \"c */ FROM t", "SELECT a , 'b' FROM t"),
        ("SELECT a[1 /* x */ ] FROM t #  + y", "SELECT a[1 ] FROM t"),
        ("SELECT a FROM t /* hint */", "SELECT a FROM t"),
        ("SELECT a /*-+ x */ FROM t ---+ y\n", "SELECT a FROM t"),
        ("SELECT a /*! x */ FROM t /** y */", "SELECT a FROM t"),
        ("/* a */ /* b */\n-- c\n-- d\nSELECT 1", "SELECT 1"),
        ("SELECT '/* a */', '-- b', \"--c\" /* d */", "SELECT '/* a */', '-- b', \"--c\""),
        ("SELECT '/*+ a */' /* b */ FROM t", "SELECT '/*+ a */' FROM t"),
        ("SELECT 1; -- a\nSELECT 2; /* b */ SELECT 3", "SELECT 1; SELECT 2; SELECT 3"),
    ],
)
def test_a_comment_goes_and_the_words_stay_apart(sql, words):
    assert " ".join(stripped(sql).split()) == words


@pytest.mark.parametrize("hint", ["/*+ FAST */", "/*+index(t  i)\n  x*/", "--+ FAST\n"])
@pytest.mark.parametrize(
    "sql",
    [
        "SELECT {0} a {1} FROM t {1}",
        "{1} update {0} t set a = 1 {1} where b = 2",
        "DELETE {0} FROM t WHERE a IN (SELECT {0} b {1} FROM u) {1}",
        "SELECT {0} a FROM t {1} UNION SELECT {0} b {1} FROM u",
        "WITH w AS (SELECT {0} 1 {1} , 2) INSERT {0} INTO t SELECT * {1} FROM w",
        "SELECT {0} a {1} FROM t;\nSELECT {0} b {1} FROM u",
    ],
    ids=["select", "update", "subquery", "union", "with", "two statements"],
)
def test_every_hint_stays_as_it_was_written(sql, hint):
    found = stripped(sql.format(hint, "/* note */"))
    assert found.count(hint) == sql.count("{0}")
    assert "".join(found.split()) == "".join(sql.format(hint, "").split())


@pytest.mark.parametrize(
    ("sql", "result"),
    [
        ("SELECT a, -- x\n       b\nFROM t", "SELECT a,\n       b\nFROM t"),
        ("SELECT  a,\n\n\tb  FROM t", "SELECT  a,\n\n\tb  FROM t"),
        ("SELECT a -- x\r\nFROM t", "SELECT a\nFROM t"),
        ("SELECT 'a  b\n c' /* x */", "SELECT 'a  b\n c'"),
        ("SELECT a/* x */FROM t", "SELECT a FROM t"),
        ("SELECT a-- x\nFROM t", "SELECT a\nFROM t"),
        ("SELECT a -- x\rFROM t", "SELECT a\nFROM t"),
        ("SELECT a /* x */\nFROM t", "SELECT a\nFROM t"),
        ("SELECT a /* x\ny */FROM t", "SELECT a  FROM t"),
        ("SELECT a -- x\n\nFROM t", "SELECT a\n\nFROM t"),
        ("-- x\nSELECT (/* y */a)", "SELECT (a)"),
        ("SELECT (a/* x */), (/* y */ b /* z */)", "SELECT (a ), ( b  )"),
        ("SELECT (a -- x\n)", "SELECT (a\n)"),
        ("SELECT f(/* x *//* y */), (-- z\n1)", "SELECT f(), (1)"),
    ],
)
def test_the_layout_is_kept(sql, result):
    assert stripped(sql) == result


def test_other_options_work_beside_it():
    sql = "select a, /* x */ b from t -- y\nwhere c = 1"
    found = stripped(sql, keyword_case="upper", reindent=True)
    assert found.split() == ["SELECT", "a,", "b", "FROM", "t", "WHERE", "c", "=", "1"]


def test_nothing_goes_unless_it_is_asked_for():
    sql = "SELECT /*+ FAST */ a /* x */ FROM t -- y"
    assert sqlparse.format(sql) == str(sqlparse.parse(sql)[0]) == sql


def test_a_hint_is_still_a_comment_to_the_parser():
    (statement,) = sqlparse.parse("/*+ FAST */ SELECT --+ FULL\n 1")
    hints = [token.ttype for token in statement.flatten() if "+" in token.value]
    assert hints == [tokens.Comment.Multiline.Hint, tokens.Comment.Single.Hint]
    assert statement.get_type() == "SELECT"
    assert len(sqlparse.split("SELECT /*+ a; b */ 1; SELECT 2")) == 2


def test_there_may_be_many_comments():
    sql = "SELECT /*+ FAST */ 0" + "".join(f" /* {n} */ FROM" for n in range(150))
    assert stripped(sql).split() == ["SELECT", "/*+", "FAST", "*/", "0", *["FROM"] * 150]


def test_comments_may_stand_anywhere():
    chance = random.Random(1)
    query = "SELECT a , f ( b + 1 ) AS c FROM ( SELECT * FROM t ) u WHERE d = '--' ORDER BY 1"
    words = query.split()
    notes = ["/* x */", "/**/", "/* + */", "/* é\n*/", "-- x\n", "--\n", "-- +\r\n", "# x+\n"]
    for _ in range(30):
        hint = chance.choice(["", "/*+ FAST */ ", "--+ FAST\n"])
        sql = f"SELECT {hint}"
        for word in words[1:]:
            sql += word + " " + " ".join(chance.choices(notes, k=chance.choice([0, 0, 1, 2]))) + " "
        assert stripped(sql).split() == ["SELECT", *hint.split(), *words[1:]], sql


@pytest.mark.parametrize("gap", ["", " ", "\n"], ids=repr)
@pytest.mark.parametrize("note", ["/* secret */", "-- secret\n"])
@pytest.mark.parametrize("hint", ["/*+ FAST */", "--+ FAST\n"])
def test_a_comment_next_to_a_hint_goes(hint, note, gap):
    for pair in (hint + gap + note, note + gap + hint):
        assert "secret" not in stripped(f"SELECT {pair} a FROM t")


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT /*+ FAST */ a FROM t",
        "SELECT/*+FAST*/a FROM t",
        "SELECT /*+*/ a FROM t",
        "SELECT /*+ é 'a' -- b */ a FROM t",
        "SELECT --+ a /* b */\n  c FROM t",
        "SELECT /*+ A */ /*+ B */ a FROM t",
        "/*+ FAST */ SELECT a FROM t",
        "SELECT a FROM t /*+ FAST */",
        "SELECT a FROM t --+ FAST",
        "SELECT $$ /* a */ $$, `-- b`, [/* c */], 'it''s -- d', a#b, 2*+3, 4-+5 FROM t",
        "",
    ],
)
def test_a_query_without_comments_is_left_as_it_is(sql):
    assert stripped(sql) == stripped(sql.encode()) == sql


@pytest.mark.parametrize(
    "option", ["reindent", "reindent_aligned", "strip_whitespace", "use_space_around_operators"]
)
def test_a_hint_stays_under_other_options(option):
    found = stripped("SELECT /*+ FAST */ a /* x */ FROM t -- y\nWHERE b = 1", **{option: True})
    assert " ".join(found.split()) == "SELECT /*+ FAST */ a FROM t WHERE b = 1"
