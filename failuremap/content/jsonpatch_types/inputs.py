import math
import re
from random import Random
from string import ascii_lowercase
from typing import Any

from failuremap.awkward import Bound

Document = dict[str, Any]

ALIKE: tuple[tuple[Any, ...], ...] = ((1, 1.0, True), (0, 0.0, False), (2, 2.0), ("1", None, 2.5))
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


def generate(rng: Random) -> tuple[Document, Document]:
    old: Document = {}
    new: Document = {}
    sections = [(old, new)]
    if rng.random() < 0.5:
        sections.append((old.setdefault("ui", {}), new.setdefault("ui", {})))
    for key, other in rng.sample([("a", "x"), ("b", "y"), ("c", "z")], rng.randint(1, 3)):
        alike = rng.choice(ALIKE)
        before, after = rng.choice(sections)
        before[key] = rng.choice(alike)
        fate = rng.random()
        if fate < 0.5:
            after[key] = rng.choice([before[key], *alike])
        elif fate < 0.9:
            rng.choice(sections)[1][other] = rng.choice(alike)
    if rng.random() < 0.2:
        old["tags"], new["labels"] = ["new"], [rng.choice(["new", "old"])]
    # A rare draw grows into the largest document.
    if new.get("labels") == ["old"] and len(old) == 4:
        for at, letter in enumerate(ascii_lowercase[: MOST_KEYS - _most_keys(old, new)]):
            old[f"k{letter}"], new[f"k{letter}"] = at, float(at) if at % 2 else at
    return old, new
