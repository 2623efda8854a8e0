"""Documents built around a pointer, with decoys under the keys that a misreading would give."""

import math
import re
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any
from unicodedata import normalize

from failuremap import awkward
from failuremap.awkward import MARKERS, Bound, depth, pick

DEEPEST, LONGEST, MOST_ENTRIES = 90, 2_000, 10_000
PARTS = ["~", "~", "/", "/", "~0", "~1", "~1", "~01", "0", "1", "a", "a", "b"]
# Characters that other notations escape, or that a repair might borrow as a placeholder.
UNUSUAL = [*"A .-\\+#|^_@$*", "%2F", "%7E", "%25", "%41", "~2", "..", "\\/"]
PLACEHOLDERS = "".join(
    [*map(chr, range(256)), *awkward.TEXT, "\0\0\1\1\ue001\ufffd\ufffe@@##$$%%"]
    + [form.format(word) for word in ("TILDE", "tilde", "SLASH") for form in ("<{}>", "__{}__")]
)
# With a position in the braces, each is a way to write it that `int` or a lax pattern accepts.
MISSPELLINGS = [
    "0{}", "00{}", "+{}", "-{}", "{}.0", "{}e0", "0_{}", "0x{}", "{}a", "[{}]", "{}\0", " {}",
    "{} ", "\t{}", "{}\n", "{}\n", "\n{}", "{}\r", "{}\xa0",
]  # fmt: skip
ZEROS = "\u0660\u0966\uff10"
NOT_POSITIONS = ["-", "-1", "", "a", "*", "length", "True", str(2**64), *awkward.SUPERSCRIPTS]
LEAVES: list[Any] = [1, 2, 3, 7, "x", "abc", "~1", 2.5, True, 0, False, "", None, [], {}]
# What a copy or a conversion would spoil.
ODD_LEAVES: list[Any] = [
    -1, 0.0, 1.0, 2**53 + 1, " a ", "null", "[1]", '{"a": 1}', [None], [[]], {"a": None},
    {"~0": "~1"}, {"$ref": "#"},
]  # fmt: skip
# The keys of each group are one key to a program that tidies them.
LOOKALIKES = [("a", "A"), ("a", "a ", " a"), ("1", "01", "\u0661"), awkward.COMBINING[:2]]


def most_entries(item: object) -> int:
    if not isinstance(item, dict | list):
        return 0
    return max([len(item), *map(most_entries, item.values() if isinstance(item, dict) else item)])


BOUNDS = [
    Bound("tokens", lambda _, pointer: pointer.count("/"), most=DEEPEST, least=0),
    Bound("characters in the pointer", lambda _, pointer: len(pointer), most=LONGEST),
    Bound("levels in the document", lambda document, _: depth(document), most=DEEPEST),
    Bound(
        "entries in a list or dictionary",
        lambda document, _: most_entries(document),
        most=MOST_ENTRIES,
    ),
]


def token_of(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def any_key(rng: Random) -> str:
    roll = rng.random()
    if roll < 0.08:
        return awkward.text(rng) if roll < 0.06 else pick(rng, NOT_POSITIONS)
    key = "".join([pick(rng, PARTS) for _ in range(pick(rng, (0, 1, 1, 1, 2, 2, 3, 6)))])
    if roll < 0.22:
        place = rng.randint(0, len(key))
        return key[:place] + pick(rng, UNUSUAL) + key[place:]
    return awkward.spoil(rng, key) if roll < 0.32 else key


def near_position(index: int, length: int, rng: Random) -> str:
    roll, digits = rng.random(), str(index)
    if roll < 0.2:  # The last digit is of another script.
        return digits[:-1] + chr(ord(pick(rng, ZEROS)) + index % 10)
    if roll < 0.65:
        return pick(rng, MISSPELLINGS).format(index)
    if roll < 0.8:
        return pick(rng, (str(length), str(length), str(index - length), "_".join(digits)))
    return pick(rng, NOT_POSITIONS)


def around(steps: list[str | int]) -> tuple[Any, str]:
    """The smallest document with these keys and positions, and the pointer that follows them."""
    document: Any = 7
    for step in reversed(steps):
        document = [0] * step + [document] if isinstance(step, int) else {step: document}
    return document, "".join("/" + token_of(str(step)) for step in steps)


@cache
def large_inputs() -> list[tuple[Any, str]]:
    routes: list[list[Any]] = [
        *(["~1", 0] * (length // 2) for length in (12, 34, DEEPEST)),
        *([position] for position in (100, 1_000, MOST_ENTRIES - 1)),
        [PLACEHOLDERS, *awkward.ENCLOSED],
        ["~1/" * 20],
        ["/~" * (LONGEST // 4 - 1) + "~1"],
    ]
    return [
        *map(around, routes),
        (around(["a"] * DEEPEST)[0], "/a"),
        ([1] * 300, "/300"),
        (dict.fromkeys(awkward.JOINED, 8), "/a/b"),
        ({str(n): n for n in range(1_025)}, "/1024"),
    ]


def generate(rng: Random) -> tuple[Any, str]:
    roll = rng.random()
    if roll < 0.03:
        return pick(rng, large_inputs())
    if roll < 0.25:
        return {"a": pick(rng, MARKERS)}, "/a"
    if roll < 0.29:
        return pick(rng, ODD_LEAVES), pick(rng, ("/0", "/a"))
    if roll < 0.36:
        keys = pick(rng, LOOKALIKES)
        return {pick(rng, keys): 1, pick(rng, keys): 2}, "/" + pick(rng, keys)
    document, pointer = pick(rng, LEAVES if rng.random() < 0.85 else ODD_LEAVES), ""
    if rng.random() < 0.1:
        pointer = "/" + pick(rng, ("0", "0", "1", "a", "a", "", "real", "length"))
    for _ in range(pick(rng, (0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 7))):
        if rng.random() < 0.3:
            items = rng.choices(LEAVES, k=pick(rng, (1, 2, 2, 3, 12)))
            index = len(items) - 1 if rng.random() < 0.5 else rng.randrange(len(items))
            items[index] = document
            token = str(index) if rng.random() < 0.6 else near_position(index, len(items), rng)
            document = items
        else:
            key = any_key(rng)
            token = token_of(key)
            tidied = pick(rng, (key.swapcase(), key.strip(), normalize("NFKC", key)))
            decoy = pick(rng, (token, key.replace("~1", "/"), key.replace("~0", "~"), tidied, key))
            document = {decoy: 9, key: document} if rng.random() < 0.9 else {decoy: document}
        pointer = f"/{token}{pointer}"
    if rng.random() < 0.06:
        pointer = pointer.rpartition("/")[0]
    return document, pointer


def simpler(document: Any, pointer: str) -> Iterator[tuple[Any, str]]:
    """A key and its token have to shrink together."""
    if not isinstance(document, dict | list):
        return
    rest = "".join(pointer[1:].partition("/")[1:])
    for inner in document.values() if isinstance(document, dict) else document:
        yield inner, rest
    for key in document if isinstance(document, dict) else ():
        for shorter in (key, *(key[:index] + key[index + 1 :] for index in range(len(key)))):
            yield {shorter: 1}, "/" + token_of(shorter)


def is_json(item: object) -> bool:
    if isinstance(item, dict):
        return all(isinstance(key, str) and is_json(inner) for key, inner in item.items())
    if isinstance(item, list):
        return all(map(is_json, item))
    if isinstance(item, float):
        return math.isfinite(item)
    return item is None or isinstance(item, str | int)


def validate(document: object, pointer: object) -> str | None:
    if not is_json(document):
        return "Use only dictionaries with text keys, lists, text, numbers, True, False and None."
    if not isinstance(pointer, str) or pointer[:1] not in ("", "/"):
        return "The pointer is text that is empty or begins with a slash, such as '/a/0'."
    if re.search("~(?![01])", pointer):
        return "In a pointer, 0 or 1 must follow every ~. Write a key's own ~ as ~0."
    for bound in BOUNDS:
        if bound.most and (bound.measure(document, pointer) or 0) > bound.most:
            return f"Use at most {bound.most:,} {bound.what}."
    return None
