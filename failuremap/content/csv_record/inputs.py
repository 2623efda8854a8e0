"""Tables that mix the characters CSV cares about with those it only seems to."""

from random import Random

SPECIAL = [",", '"', '"', '""', "\n", "\r", "\r\n"]
HARMLESS = [" ", " ", "\t", "'", "\\", ";", "|", "#", "=", "\v", "\f", "\x85", "\u2028", "\\n"]
WORDS = ["a", "b", "A", "tea", "0", "007", "1.50", "-1", "None", "é", "雨"]


def field(rng: Random) -> str:
    length = rng.choice([0, 1, 1, 1, 2, 2, 3, 4]) if rng.random() < 0.99 else 60
    kinds = rng.choice([[WORDS, HARMLESS], [WORDS, HARMLESS, SPECIAL], [WORDS, SPECIAL]])
    return "".join(rng.choice(rng.choice(kinds)) for _ in range(length))


def row(rng: Random) -> list[str]:
    count = rng.choice([1, 1, 1, 2, 2, 3, 4]) if rng.random() < 0.98 else 20
    if rng.random() < 0.08:
        return [rng.choice(["", "", "", " "]) for _ in range(count)]
    return [field(rng) for _ in range(count)]


def generate(rng: Random) -> tuple[list[list[str]]]:
    count = rng.choice([0, 1, 1, 1, 1, 2, 2, 3]) if rng.random() < 0.99 else 12
    return ([row(rng) for _ in range(count)],)


def validate(rows: object) -> str | None:
    if not isinstance(rows, list) or not all(isinstance(fields, list) for fields in rows):
        return "Give a list of rows, each a list of its own, such as [['pear', '3']]."
    if not all(isinstance(item, str) for fields in rows for item in fields):
        return "Every field is a string. Put numbers in quotes."
    if not all(rows):
        return "A row has at least one field. Put a string in each row."
    return None
