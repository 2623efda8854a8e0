"""Queries in which every separator also turns up as data, bare or escaped."""

import re
from random import Random
from urllib.parse import unquote

from failuremap import awkward
from failuremap.awkward import Bound, pick


def escaped(text: str) -> str:
    return "%" + text.encode("utf-8").hex("%").upper()


LONGEST = 10_000
BOUNDS = [Bound("characters", len, most=LONGEST, least=0)]

BARE = [chr(code) for code in range(33, 127) if chr(code) not in "#%&="]
PLAIN = ["a", "a", "b", "q", "A", "id", "0", "1", "2B", "26"]
MARKS = ["+", "+", "+", "++", ";", "?", "/", ",", ".", "-", "[]", '"', "\\"]
ESCAPES = [
    "%2B", "%2b", "%26", "%3D", "%3d", "%20", "%25", "%2520", "%252B", "%2526", "%253D", "%41",
    "%23", "%0A", "%00", "%C3%A9", "%c3%a9", "%c3%A9", "%E2%82%aC", "%F0%9F%8C%A7",
]  # fmt: skip
# Syntax to HTML, to Python, to a whole address, or to a decoder that is run twice.
FOREIGN = [
    "amp;", "%26amp;", "lt;", "\\x41", "\\u0041", "\\n", "http://a/?", "null", "true", "007",
    "%25u0041", "%25%32%30", "%C3%83%C2%A9", "%EF%BF%BD", "_charset_",
]  # fmt: skip
ENCLOSED = [
    form for item in awkward.ENCLOSED for form in (item, escaped(item[0]) + "a" + escaped(item[-1]))
]
KINDS = [
    *[PLAIN] * 5, *[MARKS] * 3, *[ESCAPES] * 3, [escaped(item) for item in awkward.TEXT],
    FOREIGN + BARE,
]  # fmt: skip
# Whichever character a repair borrows as a placeholder is data in the first of these.
EVERY_ESCAPE = escaped("".join([*map(chr, range(256)), *awkward.TEXT, "\ue001\ufffe"]))
LARGE = [
    f"{EVERY_ESCAPE}={EVERY_ESCAPE}",
    "".join(BARE) + "__PLUS__<PLUS>__AMP__<AMP>__EQ__<EQ>=" + "".join(BARE),
    *("a&" * (count - 1) + "b=%26" for count in (101, 1_001)),
    "a&" * (LONGEST // 2 - 1) + "b=",
    "&" * 1_025 + "a",
    "a" + "=+" * 300,
    "a" * 1_025 + "=b",
    "a=" + "%E2%82%AC" * 500,
    "a=" + "b" * (LONGEST - 6) + "+%2B",
]


def text(rng: Random) -> str:
    length = pick(rng, (0, 1, 1, 1, 1, 2, 2, 3)) if rng.random() < 0.995 else 30
    return "".join([pick(rng, pick(rng, KINDS)) for _ in range(length)])


def piece(rng: Random) -> str:
    return "=".join([text(rng) for _ in range(pick(rng, (0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 5)))])


def generate(rng: Random) -> tuple[str]:
    roll = rng.random()
    if roll < 0.03:
        return (pick(rng, LARGE),)
    if roll < 0.13:  # Alone, awkward text is at both ends, where a tidying program would cut it.
        return (escaped(awkward.text(rng)) + "=" + escaped(awkward.text(rng)),)
    if roll < 0.18:
        return (pick(rng, ENCLOSED) + "=" + pick(rng, ENCLOSED),)
    count = pick(rng, (1, 1, 1, 2, 2, 3, 4)) if roll < 0.99 else 15
    pieces = [piece(rng) for _ in range(count)]
    if rng.random() < 0.1:
        pieces.append(pick(rng, pieces))
    return ("&".join(pieces),)


def validate(query: object) -> str | None:
    if not isinstance(query, str):
        return "The query must be text, such as 'q=tea&page=2'."
    if len(query) > LONGEST:
        return f"Use at most {LONGEST:,} characters."
    if stray := re.search(r"[^!-~]|#", query):
        return f"A query cannot hold {stray[0]!r} as it is. Leave it out, or write it with escapes."
    if re.search(r"%(?![0-9A-Fa-f]{2})", query):
        return "Two hexadecimal digits must follow every %. A percent sign itself is %25."
    try:
        unquote(query, errors="strict")
    except UnicodeDecodeError:
        return "The escapes must spell valid UTF-8. Those from %00 to %7F always do."
    return None
