import re
from random import Random

from failuremap.awkward import Bound

KINDS = ("TRANSACTION", "WORK", "DEFERRED", "IMMEDIATE", "EXCLUSIVE")
PLAIN = (
    "SELECT 1;",
    "SELECT * FROM t;",
    "DELETE FROM t;",
    "UPDATE t SET n = 2;",
    "INSERT INTO t SELECT 1, 2;",
)
# What a plain statement may hold, though it looks like part of another statement.
LOOKALIKES = (
    *KINDS,
    *("COMMIT", "ROLLBACK", "PROCEDURE", "BEGINNER", "WEEKEND", "END_DAY"),
    *("'END;'", "'BEGIN'", "'; BEGIN WORK; '", "'it''s;'", "''"),
)
RESERVED = "BEGIN|END|CASE|IF|FOR|WHILE|LOOP|DECLARE|CREATE|GO"
MOST_CHARACTERS = 400
BOUNDS = [Bound("characters", len, most=MOST_CHARACTERS)]

_WORD = rf"(?!(?:{RESERVED})\b)(?:[A-Z_][A-Z0-9_]*|[0-9]+)\b"
_PLAIN = re.compile(rf"\b(?:SELECT|INSERT|UPDATE|DELETE) (?:{_WORD}|[ ,=*]|'[^'\\]*')+;")
_BLOCK = re.compile(r"\bBEGIN (?:[pb] ?)+END ?;")
_TRANSACTION = rf"(?:BEGIN(?: (?:{'|'.join(KINDS)}))?|COMMIT|ROLLBACK) ?;"
_SCRIPT = re.compile(rf"(?:(?:p|(?:CREATE PROCEDURE P\(\) )?b|{_TRANSACTION}) ?)+")


def validate(script: object) -> str | None:
    if not isinstance(script, str) or len(script) > MOST_CHARACTERS or not script.isascii():
        return f"A script is ASCII text of at most {MOST_CHARACTERS} characters."
    shape = _PLAIN.sub("p", re.sub(r"[ \n]+", " ", script.upper()).strip(" "))
    while _BLOCK.search(shape):
        shape = _BLOCK.sub("b", shape)
    if not _SCRIPT.fullmatch(shape):
        return "Use only the statements in the contract's table, and no word that it leaves out."
    return None


def set_pieces() -> list[tuple[str]]:
    lookalikes = [f"BEGIN SELECT {word}; SELECT {word}; END; SELECT {word};" for word in LOOKALIKES]
    deep = "BEGIN " * 12 + "SELECT 1; END; " * 12
    scripts = [
        *(" ".join(lookalikes[at : at + 4]) for at in range(0, len(lookalikes), 4)),
        " ".join(f"BEGIN {kind}; SELECT 1;" for kind in KINDS),
        " ".join(f"begin\n  {kind.lower()} ; select 1;" for kind in KINDS),
        " ".join(f"BEGIN {plain} {plain} END;" for plain in PLAIN),
        "BEGIN ; SELECT 1; BEGIN\n;BEGIN\n\n  SELECT 1;SELECT 2;END ;COMMIT ;\n",
        f"CREATE PROCEDURE p() {deep}BEGIN; COMMIT;",
        f"BEGIN WORK; {deep}COMMIT; BEGIN; SELECT 2; ROLLBACK;".rjust(MOST_CHARACTERS),
    ]
    return [(script,) for script in scripts]


def generate(rng: Random) -> tuple[str]:
    while True:
        script = " ".join(_statement(rng) for _ in range(rng.randint(1, 3)))
        cases = rng.choice([[str.upper], [str.upper], [str.lower], [str.upper, str.lower]])
        gaps = rng.choice([[" "], [" ", " ", " ", "\n"], [" ", " ", "  ", "\n  ", "\n\n"]])
        script = "".join(rng.choice(cases)(word) + rng.choice(gaps) for word in script.split())
        script = script.replace("P()", "p()").rstrip(" ")
        if len(script) <= MOST_CHARACTERS:
            return (script,)


def _statement(rng: Random) -> str:
    return rng.choice(
        [
            _plain(rng),
            rng.choice(["BEGIN;", "BEGIN;", "COMMIT;", "ROLLBACK;"]),
            f"BEGIN {rng.choice(KINDS)};",
            _block(rng),
            rng.choice(["", "CREATE PROCEDURE p() "]) + _block(rng),
        ]
    )


def _plain(rng: Random) -> str:
    return rng.choice(PLAIN) if rng.random() < 0.7 else f"SELECT {rng.choice(LOOKALIKES)};"


def _block(rng: Random, levels: int = 3) -> str:
    inner = [
        _block(rng, levels - 1) if levels > 1 and rng.random() < 0.2 else _plain(rng)
        for _ in range(rng.choice([1, 1, 2, 2, 3]))
    ]
    return f"BEGIN {' '.join(inner)} END;"
