"""Rows grown along the path, then cut short or given decoys that a looser lookup would find."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any
from unicodedata import normalize

from failuremap import awkward
from failuremap.awkward import JOINED, MARKERS, SEPARATORS, Bound, depth, pick

MOST_ROWS, DEEPEST = 10_000, 90
KEYS = ["a", "a", "b", "b", "c", "a.b", "b.c", "a.b.c", ".", "a.", ".a", "", "0", "1", "A", " a"]
ODD_KEYS = ["-1", "*", "**", "$", "a\\.b", "a[0]", '"a"', "`a`", "items", "real", "length", "_a"]
# Joining and splitting at some other mark is the same mistake as doing so at a dot.
EVERY_SEPARATOR = "".join([*map(chr, range(256)), *SEPARATORS, *awkward.TEXT, "<DOT>__DOT__"])
LEAVES: list[Any] = [
    0, 0, 1, 2, 7, -1, 0.0, 1.5, True, False, None, "", "a", "a.b", " B ", "0", [], {}, [0],
]  # fmt: skip
# What a copy or a conversion would spoil.
ODD_LEAVES: list[Any] = [
    1.0, 0.1 + 0.2, 1e300, 2**53 + 1, -(10**30), [None], [[]], [2, 1, 2], {"a": None}, {"a": {}},
    "N/A", "[]",
]  # fmt: skip
# The keys of each group are one key to a program that tidies them.
LOOKALIKES = [("a", "A"), ("a", "a ", " a"), ("1", "01", "\u0661"), awkward.COMBINING[:2]]


BOUNDS = [
    Bound("rows", lambda query: len(query[0]), most=MOST_ROWS, least=0),
    Bound("levels in a row", lambda query: depth(query[0]) - 1, most=DEEPEST),
    Bound("segments", lambda query: len(query[1]), most=DEEPEST, least=0),
]


def key(rng: Random) -> str:
    roll = rng.random()
    if roll < 0.1:
        return pick(rng, ("a", "a", "")) + pick(rng, SEPARATORS) + "b"
    if roll < 0.22:
        return awkward.spoil(rng, pick(rng, ("", "", "a", "ab")))
    return pick(rng, KEYS if roll < 0.93 else ODD_KEYS)


def leaf(rng: Random) -> Any:
    roll = rng.random()
    if roll < 0.2:
        return awkward.text(rng) if roll < 0.08 else pick(rng, ODD_LEAVES)
    return pick(rng, LEAVES) if roll < 0.87 else {key(rng): pick(rng, LEAVES)}


def grow(path: list[str], rng: Random) -> dict[str, Any]:
    row = {key(rng): leaf(rng) for _ in range(pick(rng, (0, 0, 0, 1, 2)))}
    if not path:
        return row
    first, rest = path[0], path[1:]
    if rng.random() < 0.25:
        head, dot, tail = first.partition(".")
        decoys = [".".join(path), path[-1], first.swapcase(), first.strip(), first + " "]
        row[pick(rng, decoys) if first.isascii() else normalize("NFKC", first)] = 8
        if dot:
            row[head] = {tail: 3}
    roll = rng.random() * max(1, len(path) / 2)
    if roll < 0.12:
        row.pop(first, None)
    elif not rest or roll < 0.2:
        row[first] = leaf(rng)
    elif roll < 0.3:
        step = rest[0]
        row[first] = pick(
            rng, (step, [step, 4], [{step: 4}], [[step, 4]], f'{{"{step}": 4}}', None)
        )
    else:
        row[first] = grow(rest, rng)
    return row


def nest(path: list[str], value: Any) -> Any:
    for segment in reversed(path):
        value = {segment: value}
    return value


@cache
def large_queries() -> list[list[Any]]:
    paths = [["a", "b.c"] * (length // 2) for length in (12, 34, DEEPEST)]
    odd_keys = [[EVERY_SEPARATOR, *awkward.ENCLOSED, "a"], ["a" * 1_025, "a"]]
    return [
        *([[nest(path, 0), nest(path[:-1], 1)], path] for path in paths + odd_keys),
        [[nest(paths[-1], 0)], ["a"]],
        [[{f"k{n}": n for n in range(1_025)} | {"a": [0] * 1_025}], ["a"]],
        [[{"a": "b" * 10_001}], ["a"]],
        [[{"a": marker} for marker in MARKERS], ["a"]],
        [[dict.fromkeys(JOINED, 8)], ["a", "b"]],
        [[{"a": 1}, {"a": True}, {"a": 1.0}, {"a": 0}, {"a": False}, {"a": 0.0}], ["a"]],
        *([[{}] * (rows - 1) + [{"a.b": 1}], ["a.b"]] for rows in (101, 1_001, MOST_ROWS)),
    ]


def generate(rng: Random) -> tuple[list[Any]]:
    roll = rng.random()
    if roll < 0.05:
        return (pick(rng, large_queries()),)
    if roll < 0.08:  # A wildcard, an index or an attribute to other tools, and absent here.
        return ([[{"a": [1]}, {"a": {"a": 1}}], ["a", pick(rng, ODD_KEYS)]],)
    if roll < 0.13:
        keys = pick(rng, LOOKALIKES)
        return ([[{pick(rng, keys): 1, pick(rng, keys): 2}], [pick(rng, keys)]],)
    path = [key(rng) for _ in range(pick(rng, (0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6)))]
    count = pick(rng, (0, 1, 1, 1, 1, 2, 2, 3, 5))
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
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or isinstance(value, str | int)


def validate(query: object) -> str | None:
    if not isinstance(query, list) or len(query) != 2:
        return "The query is a list of two things: [rows, path]."
    rows, path = query
    if not isinstance(rows, list) or not all(isinstance(r, dict) and is_json(r) for r in rows):
        return "The rows are a list of dictionaries of JSON data, with text keys."
    if not isinstance(path, list) or not all(isinstance(segment, str) for segment in path):
        return "The path is a list of field names, each one text."
    for bound in BOUNDS:
        if bound.most and (bound.measure(query) or 0) > bound.most:
            return f"Use at most {bound.most:,} {bound.what}."
    return None
