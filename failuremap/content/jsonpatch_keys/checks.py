from typing import Any


def change(label: str, old: list[Any], new: list[Any]) -> tuple[Any, ...]:
    return label, old, new, new


ON = change("a parcel goes on", [{"1": "pen"}, {}], [{"7": "cup"}, {"9": "pen"}])
SWAP = change(
    "one goes on, one comes back",
    [{"1": "cup"}, {}, {"a": "pen"}],
    [{"7": "pen"}, {"b": "cup"}, {}],
)
LETTERS = change("lettered lockers", [{"a": "pen"}, {}], [{"g": "cup"}, {"i": "pen"}])
QUEUE = change("a queue turns round", ["pen", "cup", "map"], ["map", "cup", "pen"])
SHORTER = change("a queue gets shorter", ["pen", "cup", "map", "hat"], ["map", "pen"])
LONGER = change("a queue gets longer", ["pen", "cup"], ["hat", "map", "pen", "cup"])
MIXED = change("a digit and a letter", [{"2": "pen"}, {}], [{"c": "cup"}, {"5": "pen"}])
LOWER = change("a lower number", [{"8": "map"}, {}], [{"3": "hat"}, {"1": "map"}])
BACK = change(
    "all numbered",
    [{"2": "hat"}, {}, {"4": "map"}],
    [{"5": "map"}, {"6": "hat"}, {}],
)

VARIANTS = [
    [ON, LETTERS, SWAP, QUEUE],
    [MIXED, SWAP, SHORTER],
    [LOWER, BACK, LONGER],
    [ON, BACK, SHORTER],
    [MIXED, LOWER, SWAP, QUEUE],
]
