"""Short stand-ins for values, which are equal only if the values would be written alike."""

from hashlib import blake2b
from typing import Any


def digest(value: object, known: Any) -> object:
    """`known` spares a second walk through a list or dictionary, while the data stands still."""
    if not isinstance(value, list | dict):
        return type(value).__name__, value
    entry = known.get(id(value))
    if entry is None:
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        parts = [(key, digest(item, known)) for key, item in pairs]
        summary = blake2b(repr((type(value), parts)).encode(), digest_size=16)
        entry = known[id(value)] = summary.digest(), value
    return entry[0]
