import re
from random import Random
from typing import Any

WORDS = ("pen", "cup", "map", "hat", "key")


def validate(old: object, new: object) -> str | None:
    if not (isinstance(old, list) and isinstance(new, list)):
        return "Both documents are lists."
    if all(isinstance(item, dict) for item in old + new):
        if len(old) != len(new) or len(old) > 5 or any(len(wall) > 1 for wall in old + new):
            return "Both have the same number of walls, at most 5, each with one key at most."
        if not all(re.fullmatch("[a-z1-9]", key) for wall in old + new for key in wall):
            return "A key is a lower-case letter or a digit from 1 to 9, as text."
        old, new = ([word for wall in walls for word in wall.values()] for walls in (old, new))
    elif max(len(old), len(new)) > 4:
        return "A queue has at most 4 words."
    if not all(isinstance(word, str) and word.isalpha() for word in old + new):
        return "Give two lists of words, or two lists of dictionaries that hold words."
    if len(set(old)) < len(old) or len(set(new)) < len(new):
        return "No word stands twice in one document."
    return None


def generate(rng: Random) -> tuple[list[Any], list[Any]]:
    if rng.random() < 0.3:
        return rng.sample(WORDS, rng.randint(1, 4)), rng.sample(WORDS, rng.randint(1, 4))
    count = rng.randint(2, 4)
    return _walls(rng, count), _walls(rng, count)


def _walls(rng: Random, count: int) -> list[dict[str, str]]:
    words = rng.sample(WORDS[:count], count)
    return [{rng.choice("123456789ab"): word} if rng.random() < 0.8 else {} for word in words]
