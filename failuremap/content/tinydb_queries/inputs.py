import re
from random import Random
from typing import Any

NAMES = ("room", "day", "name", "seat", "test", "search", "all", "any", "matches", "exists")
WORDS = ("art", "maths", "east", "west")
QUESTIONS = ("==", "search", "test")


def validate(documents: object, path: object, question: object, word: object) -> str | None:
    if not isinstance(documents, list) or not all(map(_is_document, documents)):
        return "Give a list of dictionaries, which hold lower-case words or such dictionaries."
    if not (isinstance(path, list) and 1 <= len(path) <= 3 and all(map(_is_word, path))):
        return "A path is a list of one to three lower-case names."
    if question not in QUESTIONS or not _is_word(word):
        return 'The question is "==", "search" or "test", and a lower-case word follows it.'
    return None


def _is_word(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[a-z]+", value))


def _is_document(value: object) -> bool:
    return isinstance(value, dict) and all(
        _is_word(name) and (_is_word(item) or _is_document(item)) for name, item in value.items()
    )


def generate(rng: Random) -> tuple[list[Any], list[str], str, str]:
    path = rng.choices(NAMES, k=rng.choice([1, 1, 2, 2, 3]))
    documents = []
    for _ in range(rng.randint(1, 3)):
        document: Any = rng.choice(WORDS)
        for name in reversed(path):
            document = {name if rng.random() < 0.9 else rng.choice(NAMES): document}
        documents.append(document)
    return documents, path, rng.choice(QUESTIONS), rng.choice([*WORDS, "st"])
