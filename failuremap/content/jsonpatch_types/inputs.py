import json
import math
import re
from collections.abc import Iterable
from copy import deepcopy
from random import Random
from string import ascii_lowercase
from typing import Any

from failuremap.awkward import Bound

Document = dict[str, Any]

EQUAL: tuple[tuple[Any, ...], ...] = ((1, 1.0, True), (0, 0.0, False), (2, 2.0), (-300, -300.0))
# Values that differ, though they print, hash, round or test alike. No value is in both columns.
ALIKE: tuple[tuple[Any, Any], ...] = (
    (1, "1"),
    (2.5, "2.5"),
    (True, "True"),
    (False, "false"),
    (None, "None"),
    (None, "null"),
    (None, ""),
    (None, 0),
    (-1, -2),
    (0.3, 0.1 + 0.2),
    (2**53 + 1, 2**53),
    (10**20, 1e20),
    ("on", "On"),
    ("off", "off "),
)
ALIKE_LISTS: tuple[tuple[Any, Any], ...] = (
    (["new"], ["old"]),
    (["new", "old"], ["old", "new"]),
    (["a", "a"], ["a"]),
    (["a", "b"], ["ab"]),
    (["new"], "['new']"),
    (["new"], '["new"]'),
    ([], None),
)
MOST_KEYS = 20


def _most_keys(*documents: Document) -> int:
    return max(
        len(document) + sum(_most_keys(one) for one in document.values() if isinstance(one, dict))
        for document in documents
    )


BOUNDS = [Bound("keys", _most_keys, most=MOST_KEYS)]


def validate(old: object, new: object) -> str | None:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return "Both documents are dictionaries."
    if _most_keys(old, new) > MOST_KEYS:
        return f"A document has at most {MOST_KEYS} keys, inner ones included."
    for key in (*old, *new):
        if not (isinstance(key, str) and re.fullmatch("[a-z]+", key)):
            return "A key is made of lower-case letters."
        values = old.get(key), new.get(key)
        if any(isinstance(value, dict) for value in values):
            if validate(*values):
                return f"Under {key!r}, both documents must have a dictionary of this same kind."
        elif not all(map(_is_simple, values)):
            return (
                "A value is text, a finite number but -0.0, True, False, None or a list of words."
            )
        elif key in old and key in new and list in map(type, values) and old[key] != new[key]:
            return f"The list under {key!r} may come, go or move, but not change."
    return None


def _is_simple(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(word, str) for word in value)
    if isinstance(value, float):
        return math.isfinite(value) and repr(value) != "-0.0"
    return value is None or isinstance(value, str | int)


def set_pieces() -> list[tuple[Document, Document]]:
    pieces = []
    for pairs in (ALIKE, ALIKE_LISTS):
        left, right = zip(*pairs, strict=True)
        pieces += [
            (_keyed("a", left), _keyed("b", right)),
            (_keyed("a", right), _keyed("b", left)),
            (_keyed("a", left), _keyed("b", left)),
            (_keyed("a", right), _keyed("a", right)),
        ]
    left, right = zip(*ALIKE, strict=True)
    deep: tuple[Document, Document] = {"a": 1, "b": True, "c": {}}, {"a": 1.0, "x": 1, "c": {}}
    for _ in range(MOST_KEYS - 3):
        deep = {"ui": deep[0]}, {"ui": deep[1]}
    return [
        *pieces,
        (_keyed("a", left), _keyed("a", right)),
        (_keyed("a", [1, 1.0, True, 1] * 5), _keyed("b", [True, 1, 1.0] * 6)),
        deep,
        ({}, {}),
    ]


def _keyed(start: str, values: Iterable[Any]) -> Document:
    """The values are copies, so that none is the very object that the other document has."""
    return {
        start + letter: json.loads(json.dumps(value))
        for letter, value in zip(ascii_lowercase, values, strict=False)
    }


def generate(rng: Random) -> tuple[Document, Document]:
    old: Document = {}
    new: Document = {}
    sections = [(old, new)]
    for name in ("ui", "net")[: rng.choice([0, 0, 1, 1, 2])]:
        before, after = rng.choice(sections)
        sections.append((before.setdefault(name, {}), after.setdefault(name, {})))
    alike = rng.choice(EQUAL)
    for key, other in rng.sample([("a", "x"), ("b", "y"), ("c", "z")], rng.randint(1, 3)):
        if rng.random() < 0.5:
            alike = rng.choice(EQUAL if rng.random() < 0.7 else ALIKE)
        before, after = rng.choice(sections)
        fate = rng.random()
        if fate < 0.9:
            before[key] = rng.choice(alike)
        if fate < 0.45:
            after[key] = rng.choice([before[key], *alike])
        elif fate > 0.55:
            rng.choice(sections)[1][other] = rng.choice(alike)
    if rng.random() < 0.2:
        lists = rng.choice(ALIKE_LISTS)
        rng.choice(sections)[0]["tags"] = deepcopy(rng.choice(lists))
        rng.choice(sections)[1]["labels"] = deepcopy(rng.choice(lists))
    return old, new
