"""Rows grown along the path, then cut short or given decoys that a looser lookup would find."""

from collections.abc import Iterator
from random import Random
from string import punctuation
from typing import Any

KEYS = ["a", "a", "b", "b", "c", "a.b", "b.c", "a.b.c", ".", "a.", ".a", "", "0", "1", "A", " a"]
ODD_KEYS = ["-1", "*", "a/b", "a,b", "a\\.b", "a[0]", "a b", "é", "items", "real", "None", "_a"]
# Joining and splitting at some other mark is the same mistake as doing so at a dot.
SEPARATORS = [*punctuation, *"\t\n\0\1\x1e\x1f§·", "::", "->", "__", "..", "||", "|||"]
LEAVES: list[Any] = [
    0,
    0,
    1,
    2,
    7,
    -1,
    0.0,
    1.5,
    True,
    False,
    None,
    "",
    "a",
    "a.b",
    " B ",
    "0",
    [],
    {},
    [0],
]


def key(rng: Random) -> str:
    if rng.random() < 0.12:
        return rng.choice(["a", "a", ""]) + rng.choice(SEPARATORS) + "b"
    return rng.choice(KEYS if rng.random() < 0.9 else ODD_KEYS)


def leaf(rng: Random) -> Any:
    return rng.choice(LEAVES) if rng.random() < 0.85 else {key(rng): rng.choice(LEAVES)}


def grow(path: list[str], rng: Random) -> dict[str, Any]:
    row = {key(rng): leaf(rng) for _ in range(rng.choice([0, 0, 0, 1, 2]))}
    if not path:
        return row
    first, rest = path[0], path[1:]
    if rng.random() < 0.25:
        head, dot, tail = first.partition(".")
        decoys = {".".join(path): 8, path[-1]: 9, first.swapcase(): 5, first.strip(): 6}
        row.update([rng.choice(list(decoys.items()))])
        if dot:
            row[head] = {tail: 3}
    roll = rng.random() * max(1, len(path) / 2)
    if roll < 0.1:
        row.pop(first, None)
    elif not rest or roll < 0.2:
        row[first] = leaf(rng)
    elif roll < 0.3:
        row[first] = rng.choice([rest[0], [rest[0], 4], [{rest[0]: 4}], [[rest[0], 4]], None])
    else:
        row[first] = grow(rest, rng)
    return row


def generate(rng: Random) -> tuple[list[Any]]:
    length = rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6]) if rng.random() < 0.98 else 12
    path = [key(rng) for _ in range(length)]
    count = rng.choice([0, 1, 1, 1, 1, 2, 2, 3, 5]) if rng.random() < 0.99 else 14
    rows = [grow(path, rng) if rng.random() < 0.95 else {} for _ in range(count)]
    return ([rows + rows[:1] if rng.random() < 0.1 else rows, path],)


def simpler(query: list[Any]) -> Iterator[tuple[list[Any]]]:
    """Take one level off the rows and the path together."""
    rows, path = query
    for index, segment in enumerate(path):
        shorter = path[:index] + path[index + 1 :]
        yield ([[without_level(row, path[:index], segment) for row in rows], shorter],)


def without_level(value: Any, above: list[str], segment: str) -> Any:
    if not isinstance(value, dict):
        return value
    if not above:
        return value.get(segment, value)
    return {
        k: without_level(v, above[1:], segment) if k == above[0] else v for k, v in value.items()
    }


def is_json(value: object) -> bool:
    if isinstance(value, dict):
        return all(isinstance(k, str) and is_json(v) for k, v in value.items())
    if isinstance(value, list):
        return all(map(is_json, value))
    return value is None or isinstance(value, str | int | float)


def validate(query: object) -> str | None:
    if not isinstance(query, list) or len(query) != 2:
        return "The query is a list of two things: [rows, path]."
    rows, path = query
    if not isinstance(rows, list) or not all(isinstance(r, dict) and is_json(r) for r in rows):
        return "The rows are a list of dictionaries of JSON data, with text keys."
    if not isinstance(path, list) or not all(isinstance(segment, str) for segment in path):
        return "The path is a list of field names, each one text."
    return None
