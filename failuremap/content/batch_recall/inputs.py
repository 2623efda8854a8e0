"""Codes that contain one another, in many spellings, and stock in no particular order."""

import re
from random import Random
from typing import Any

from failuremap.awkward import Bound, magnitudes, pick, spoil

Shops = dict[str, list[list[Any]]]

MOST_CODES, MOST_SHOPS, MOST_PACKS = 300, 60, 1_000_000
CODES = ("A1", "A12", "A01", "1A", "B1", "1", "01", "12", "AB")


def most_packs(notice: list[str], shops: Shops) -> int | None:
    return max((packs for stock in shops.values() for _, packs in stock), default=None)


BOUNDS = [
    Bound("the notice", lambda notice, _: len(notice), most=MOST_CODES, least=0),
    Bound("shops", lambda _, shops: len(shops), most=MOST_SHOPS, least=0),
    Bound("shelves", lambda _, shops: max(map(len, shops.values()), default=0), most=MOST_CODES),
    Bound("packs", most_packs, most=MOST_PACKS, least=0),
]
MANY = [f"b-{n}" for n in range(MOST_CODES)]
LARGE: tuple[tuple[list[str], Shops], ...] = (
    (MANY, {"Quay": [[code, 1] for code in reversed(MANY)]}),
    (["b1"], {name: [["B1", MOST_PACKS]] for name in MANY[:MOST_SHOPS]}),
)


def spelled(rng: Random, code: str) -> str:
    gaps = ("", "", "", "", "-", " ", " - ", "--")
    return pick(rng, gaps) + "".join(pick(rng, (c, c.lower())) + pick(rng, gaps) for c in code)


def set_pieces() -> list[tuple[object, ...]]:
    """Empty text names a shop as well as any other."""
    return [(["a"], {"": [["A", 1]], " ": []})]


def generate(rng: Random) -> tuple[list[str], Shops]:
    if rng.random() < 0.02:
        return pick(rng, LARGE)
    codes, counts = rng.sample(CODES, 4), (0, 1, 2, 4, 8, pick(rng, magnitudes(MOST_PACKS)))
    notice = [spelled(rng, code) for code in rng.choices(codes, k=rng.randrange(5))]
    shops: Shops = {}
    for name in ["Quay", "Mill", spoil(rng, "Quay")][: pick(rng, (0, 1, 1, 2, 2, 3))]:
        stocked = rng.choices(codes, k=rng.randrange(5))
        shops[name] = [[spelled(rng, code), pick(rng, counts)] for code in stocked]
    return notice, shops


def validate(notice: object, shops: object) -> str | None:
    if not isinstance(notice, list):
        return "The notice is a list of codes, such as ['AB-12']."
    shape = "The shops are a dictionary such as {'Quay': [['ab12', 5]]}."
    if not isinstance(shops, dict) or not all(isinstance(name, str) for name in shops):
        return shape
    if not all(isinstance(stock, list) for stock in shops.values()):
        return shape
    shelves = [shelf for stock in shops.values() for shelf in stock]
    if not all(isinstance(shelf, list) and len(shelf) == 2 for shelf in shelves):
        return shape
    for code in notice + [code for code, _ in shelves]:
        if not isinstance(code, str) or not re.fullmatch("[ -]*[A-Za-z0-9][A-Za-z0-9 -]*", code):
            return "A code has plain letters or digits, and perhaps spaces and hyphens."
    if not all(type(packs) is int and 0 <= packs <= MOST_PACKS for _, packs in shelves):
        return f"A shelf holds a whole number of packs, from 0 to {MOST_PACKS:,}."
    if len(shops) > MOST_SHOPS or max(map(len, [notice, *shops.values()])) > MOST_CODES:
        return f"Keep to {MOST_SHOPS} shops, and {MOST_CODES} codes in a list."
    return None
