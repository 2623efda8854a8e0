"""Documents built around a pointer, with decoys under the keys that a misreading would give."""

import math
import re
from collections.abc import Iterator
from random import Random
from typing import Any

PARTS = ["~", "~", "/", "/", "~0", "~1", "~1", "~01", "0", "1", "a", "a", "b"]
# Characters that other notations escape, or that a repair might borrow as a placeholder.
UNUSUAL = ["A", " ", ".", "-", "%2F", "%7E", "\\", "+", "#", "|", "^", "_", "@", "$", "\0", "é"]
NOT_POSITIONS = ["-", "-1", "00", "01", "+1", " 1", "1 ", "1.0", "0_1", "", "a", "١"]
LEAVES: list[Any] = [1, 2, 3, 7, "x", "abc", "~1", 2.5, True, 0, False, "", None, [], {}]


def token_of(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def any_key(rng: Random) -> str:
    parts = rng.choices(PARTS, k=rng.choice([0, 1, 1, 1, 2, 2, 3, 6]))
    if rng.random() < 0.2:
        parts.insert(rng.randint(0, len(parts)), rng.choice(UNUSUAL))
    return "".join(parts)


def generate(rng: Random) -> tuple[Any, str]:
    document, pointer = rng.choice(LEAVES), ""
    if rng.random() < 0.1:
        pointer = "/" + rng.choice(["0", "1", "a", ""])
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 7])):
        if rng.random() < 0.25:
            items = rng.choices(LEAVES, k=rng.choice([1, 2, 2, 3, 12]))
            index = rng.randrange(len(items))
            items[index] = document
            miss = rng.choice([*NOT_POSITIONS, str(len(items)), str(len(items)), "99"])
            document, token = items, str(index) if rng.random() < 0.7 else miss
        else:
            key = any_key(rng)
            token = token_of(key)
            decoy = rng.choice([token, key.replace("~1", "/"), key.replace("~0", "~"), key, key])
            document = {decoy: 9, key: document} if rng.random() < 0.93 else {decoy: document}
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
    return None
