"""Data built around a path, which ends, breaks off or runs on at every kind of value."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any
from unicodedata import normalize

from failuremap import awkward
from failuremap.awkward import Bound, depth, pick

Lookup = tuple[dict[str, Any], list[str], Any]

DEEPEST = 90
KEYS = ["a", "a", "b", "b", "c", "A", "a.b", "a/b", " a", "0", "1", "items", "real", "é"]
ODD_KEYS = ["-1", "*", "..", "a-b", "a_b", "_a", "a[0]", "default", "value", "get", "__proto__"]
EVERY_SEPARATOR = "".join([*map(chr, range(256)), *awkward.TEXT, "::->__||"])
EMPTY: list[Any] = [None, None, False, 0, 0.0, "", [], {}]
# Some hold a key without being a dictionary.
FILLED: list[Any] = [
    True, 1, 1.0, -1, 7, 2.5, 0.1 + 0.2, 2**53 + 1, "a", "abc", "0", " ", '{"a": 1}', ["a", "b"],
    [0], [None], [[]], [{"a": 1}], [["a", 1]], {"a": None}, {"a": {}}, {"b": 0},
]  # fmt: skip
MARKERS: list[Any] = [
    *awkward.MARKERS,
    "undefined",
    "N/A",
    "...",
    "${a}",
    -999,
    -9_999,
    10**30,
    1e300,
]


BOUNDS = [
    Bound("keys in the path", lambda data, path, default: len(path), most=DEEPEST),
    Bound("levels", lambda data, path, default: max(depth(data), depth(default)), most=DEEPEST),
]


def any_key(rng: Random) -> str:
    roll = rng.random()
    if roll < 0.1:
        return awkward.spoil(rng, pick(rng, ("", "", "a")))
    return pick(rng, KEYS if roll < 0.95 else ODD_KEYS)


def value(rng: Random) -> Any:
    roll = rng.random()
    if roll < 0.1:
        return awkward.text(rng)
    return pick(rng, EMPTY if roll < 0.58 else FILLED)


def nest(path: list[str], stored: Any) -> Any:
    for key in reversed(path):
        stored = {key: stored}
    return stored


@cache
def large_lookups() -> list[Lookup]:
    paths = [["a", "b"] * (length // 2) for length in (34, DEEPEST)]
    odd_keys = [[EVERY_SEPARATOR, *awkward.ENCLOSED, "a"], ["a" * 1_025]]
    return [
        *((nest(path, 0), path, 9) for path in paths + odd_keys),
        *((nest(path, 0), [*path[:-1], "c"], 9) for path in paths),
        (nest(paths[-1], None), ["a"], 9),
        ({}, ["a"], nest(paths[-1], None)),
        ({f"k{n}": n for n in range(1_025)} | {"a": [0] * 1_025}, ["a"], 9),
        ({"a": "b" * 10_001}, ["a"], 9),
        (dict.fromkeys(awkward.JOINED, 8), ["a", "b"], 9),
    ]


def generate(rng: Random) -> Lookup:
    roll = rng.random()
    if roll < 0.03:
        return pick(rng, large_lookups())
    if roll < 0.3:
        return {"a": pick(rng, MARKERS)}, ["a"], 9
    path = [any_key(rng) for _ in range(pick(rng, (1, 1, 1, 2, 2, 2, 3, 3, 4, 6, 12)))]
    data = value(rng)
    passed = []
    for key in reversed(path):
        passed.append(data)
        data = {key: data}
        if rng.random() < 0.3:
            beside = {any_key(rng): value(rng)}
            data = beside | data if rng.random() < 0.5 else data | beside
    roll, place = rng.random(), rng.randrange(len(path))
    if roll < 0.3:
        path += rng.choices(KEYS, k=pick(rng, (1, 1, 2)))
    elif roll < 0.37:
        path[place] = any_key(rng)
    elif roll < 0.45:
        key = path[place]
        path[place] = pick(rng, (key.swapcase(), key + " ", normalize("NFKD", key)))
    elif roll < 0.5:
        path.insert(place, any_key(rng))
    elif roll < 0.57:
        path = path[: place + 1]
    elif roll < 0.59:
        data = {}
    elif roll < 0.62:
        data = {pick(rng, "./").join(path): 8}
    # A default that holds the last key catches a walk that carries on into the default, and one
    # that equals a value on the way catches a walk that stops there.
    default = pick(rng, (9, "D", value(rng), value(rng), {path[-1]: 5}, pick(rng, passed)))
    return data, path, default


def simpler(data: dict[str, Any], path: list[str], default: Any) -> Iterator[tuple[Any, ...]]:
    yield data, path, 9
    if isinstance(data.get(path[0]), dict):
        yield data[path[0]], path[1:], default


def is_key(item: object) -> bool:
    return isinstance(item, str) and item != ""


def is_json(item: object) -> bool:
    if isinstance(item, dict):
        return all(is_key(key) and is_json(inner) for key, inner in item.items())
    if isinstance(item, list):
        return all(map(is_json, item))
    if isinstance(item, float):
        return math.isfinite(item)
    return item is None or isinstance(item, str | int)


def validate(data: object, path: object, default: object) -> str | None:
    if not isinstance(data, dict):
        return "The data comes first, and is a dictionary, such as {'a': 1}."
    if not (isinstance(path, list) and path and all(map(is_key, path))):
        return "The path is a list of one or more non-empty text keys, such as ['a', 'b']."
    if not is_json([data, default]):
        return "Keys are non-empty text, and values are JSON data: no tuples, sets or bytes."
    if max(len(path), depth(data), depth(default)) > DEEPEST:
        return f"Use at most {DEEPEST} keys in the path, and nest nothing deeper than that."
    return None
