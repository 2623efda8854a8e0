"""Queries in which every separator also turns up as data, bare or escaped."""

import re
from random import Random
from urllib.parse import unquote

PLAIN = ["a", "a", "b", "q", "A", "id", "0", "1", "2B", "26"]
MARKS = ["+", "+", "+", "++", ";", "?", "/", ",", ".", "-", "[]", '"', "\\"]
ESCAPES = [
    "%2B", "%2b", "%26", "%3D", "%3d", "%20", "%25", "%2520", "%252B", "%2526", "%253D", "%41",
    "%23", "%0A", "%00", "%C3%A9", "%c3%a9", "%E2%82%AC", "%F0%9F%8C%A7",
]  # fmt: skip


def text(rng: Random) -> str:
    length = rng.choice([0, 1, 1, 1, 1, 2, 2, 3]) if rng.random() < 0.99 else 30
    return "".join(rng.choice(rng.choice([PLAIN, PLAIN, MARKS, ESCAPES])) for _ in range(length))


def piece(rng: Random) -> str:
    return "=".join(text(rng) for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 5])))


def generate(rng: Random) -> tuple[str]:
    count = rng.choice([1, 1, 1, 2, 2, 3, 4]) if rng.random() < 0.98 else 15
    pieces = [piece(rng) for _ in range(count)]
    if rng.random() < 0.1:
        pieces.append(rng.choice(pieces))
    return ("&".join(pieces),)


def validate(query: object) -> str | None:
    if not isinstance(query, str):
        return "The query must be text, such as 'q=tea&page=2'."
    if stray := re.search(r"[^!-~]|#", query):
        return f"A query cannot hold {stray[0]!r} as it is. Leave it out, or write it with escapes."
    if re.search(r"%(?![0-9A-Fa-f]{2})", query):
        return "Two hexadecimal digits must follow every %. A percent sign itself is %25."
    try:
        unquote(query, errors="strict")
    except UnicodeDecodeError:
        return "The escapes must spell valid UTF-8. Those from %00 to %7F always do."
    return None
