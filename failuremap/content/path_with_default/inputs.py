"""Data built around a path, which ends, breaks off or runs on at every kind of value."""

import math
from collections.abc import Iterator
from random import Random
from typing import Any

KEYS = ["a", "a", "b", "b", "c", "A", "a.b", "a/b", " a", "0", "1", "items", "real", "é"]
EMPTY: list[Any] = [None, None, False, 0, 0.0, "", [], {}]
# Some hold a key without being a dictionary, and some look like a home-made "not found".
FILLED: list[Any] = [
    True, 1, -1, 7, 2.5, "a", "abc", "0", "missing", "MISSING", "None", ["a", "b"], [0], [None],
    [{"a": 1}], [["a", 1]], {"a": None}, {"b": 0},
]  # fmt: skip


def value(rng: Random) -> Any:
    return rng.choice(EMPTY if rng.random() < 0.5 else FILLED)


def generate(rng: Random) -> tuple[dict[str, Any], list[str], Any]:
    path = rng.choices(KEYS, k=rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 6, 12]))
    data = value(rng)
    for key in reversed(path):
        data = {key: data}
        if rng.random() < 0.3:
            beside = {rng.choice(KEYS): value(rng)}
            data = beside | data if rng.random() < 0.5 else data | beside
    roll = rng.random()
    if roll < 0.3:
        path += rng.choices(KEYS, k=rng.choice([1, 1, 2]))
    elif roll < 0.4:
        path[rng.randrange(len(path))] = rng.choice(KEYS)
    elif roll < 0.45:
        path.insert(rng.randrange(len(path)), rng.choice(KEYS))
    elif roll < 0.53:
        path = path[: rng.randint(1, len(path))]
    elif roll < 0.56:
        data = {}
    # A default that holds the last key catches a walk that carries on into the default.
    default = rng.choice([9, "D", value(rng), value(rng), {path[-1]: 5}])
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
    return None
