"""Sets of names. Each name has a bit, so that a set is one integer."""

from functools import lru_cache

Names = int

_bits: dict[str, Names] = {}


def bit(name: str) -> Names:
    return _bits.setdefault(name, 1 << len(_bits))


def between(start: int, stop: int) -> list[str]:
    return list(_bits)[start:stop]


@lru_cache(maxsize=256)
def members(names: Names) -> list[str]:
    return [name for name, place in _bits.items() if names & place]
