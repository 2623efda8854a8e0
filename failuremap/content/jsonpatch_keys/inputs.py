import re
from random import Random
from typing import Any

from failuremap.awkward import Bound

WORDS = ("pen", "cup", "map", "hat", "key", "a", "Pen", "pens")
MOST_WALLS = 5
MOST_QUEUED = 4


def _longest(old: list[Any], new: list[Any], kind: type) -> int:
    return max(sum(isinstance(item, kind) for item in document) for document in (old, new))


BOUNDS = [
    Bound("walls", lambda old, new: _longest(old, new, dict), most=MOST_WALLS),
    Bound("words in a queue", lambda old, new: _longest(old, new, str), most=MOST_QUEUED),
]


def validate(old: object, new: object) -> str | None:
    if not (isinstance(old, list) and isinstance(new, list)):
        return "Both documents are lists."
    if all(isinstance(item, dict) for item in old + new):
        if (
            len(old) != len(new)
            or len(old) > MOST_WALLS
            or any(len(wall) > 1 for wall in old + new)
        ):
            return f"Both have equally many walls, at most {MOST_WALLS}, each with one key at most."
        if not all(re.fullmatch("[a-z1-9]", key) for wall in old + new for key in wall):
            return "A key is a lower-case letter or a digit from 1 to 9, as text."
        old, new = ([word for wall in walls for word in wall.values()] for walls in (old, new))
    elif max(len(old), len(new)) > MOST_QUEUED:
        return f"A queue has at most {MOST_QUEUED} words."
    if not all(isinstance(word, str) and word.isalpha() for word in old + new):
        return "Give two lists of words, or two lists of dictionaries that hold words."
    if len(set(old)) < len(old) or len(set(new)) < len(new):
        return "No word stands twice in one document."
    return None


def set_pieces() -> list[tuple[list[Any], list[Any]]]:
    queue = list(WORDS[:MOST_QUEUED])
    walls = [{str(at + 1): word} for at, word in enumerate(WORDS[:MOST_WALLS])]
    renumbered = [{str(9 - at): word} for at, word in enumerate(WORDS[:MOST_WALLS])]
    return [
        ([], []),
        ([], queue),
        (queue, []),
        (queue, queue[::-1]),
        (walls, walls),
        (walls, renumbered[::-1]),
        (walls, renumbered[1:] + renumbered[:1]),
    ]


def generate(rng: Random) -> tuple[list[Any], list[Any]]:
    # With few spare words, most of them move.
    spare = rng.choice([0, 0, 0, 0, 1, 3])
    if rng.random() < 0.3:
        words = rng.sample(WORDS, MOST_QUEUED + spare)
        old, new = (rng.sample(words, rng.randint(1, MOST_QUEUED)) for _ in range(2))
        return old, new
    count = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 4, MOST_WALLS, MOST_WALLS])
    words = rng.sample(WORDS, count + spare)
    return _walls(rng, rng.sample(words, count)), _walls(rng, rng.sample(words, count))


def _walls(rng: Random, words: list[str]) -> list[dict[str, str]]:
    return [{rng.choice("123456789az"): word} if rng.random() < 0.8 else {} for word in words]
