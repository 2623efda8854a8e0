import re
from random import Random

from failuremap.awkward import Bound

KINDS = ("TRANSACTION", "WORK", "DEFERRED", "IMMEDIATE", "EXCLUSIVE")
PLAIN = ("SELECT 1;", "SELECT * FROM t;", "DELETE FROM t;", "UPDATE t SET n = 2;", "SELECT 'end;';")
RESERVED = "BEGIN|END|CASE|IF|FOR|WHILE|LOOP|DECLARE|CREATE|GO"
MOST_CHARACTERS = 400
BOUNDS = [Bound("characters", len, most=MOST_CHARACTERS)]

_WORD = rf"(?!(?:{RESERVED})\b)[A-Z0-9_]+\b"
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
    return None if _SCRIPT.fullmatch(shape) else "Use only the statements in the contract's table."


def generate(rng: Random) -> tuple[str]:
    script = " ".join(_statement(rng) for _ in range(rng.randint(2, 3)))
    script = script.lower() if rng.random() < 0.25 else script
    script = re.sub(" ", lambda _: "\n" if rng.random() < 0.1 else " ", script)
    # A rare draw grows into the longest script.
    if script.startswith("BEGIN WORK;"):
        script = " ".join([script] * (MOST_CHARACTERS // (len(script) + 1))).rjust(MOST_CHARACTERS)
    return (script,)


def _statement(rng: Random) -> str:
    return rng.choice(
        [
            rng.choice(PLAIN),
            rng.choice(["BEGIN;", "COMMIT;", "ROLLBACK;"]),
            f"BEGIN {rng.choice(KINDS)};",
            _block(rng),
            rng.choice(["", "CREATE PROCEDURE p() "]) + _block(rng),
        ]
    )


def _block(rng: Random, may_nest: bool = True) -> str:
    inner = [
        _block(rng, False) if may_nest and rng.random() < 0.2 else rng.choice(PLAIN)
        for _ in range(rng.randint(1, 2))
    ]
    return f"BEGIN {' '.join(inner)} END;"
