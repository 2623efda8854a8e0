import re
from random import Random
from typing import Any

from failuremap.awkward import Bound

PLAIN_NAMES = ("room", "day", "year", "a")
# Every word that names something on a query, in this release or a later one.
QUERY_NAMES = ("test", "search", "all", "any", "matches", "exists", "noop", "fragment", "map")
OTHER_NAMES = ("hashval", "path", "keys", "items", "get", "self", "class", "tests", "where")
NAMES = (*PLAIN_NAMES * 2, *QUERY_NAMES, *OTHER_NAMES)
WORDS = ("art", "arts", "start", "east", "test")
QUESTIONS = ("==", "search", "test")
MOST_DOCUMENTS = 20
MOST_NAMES = 3
BOUNDS = [
    Bound("documents", lambda documents, *_: len(documents), most=MOST_DOCUMENTS),
    Bound("names in a path", lambda _documents, path, *_: len(path), most=MOST_NAMES, least=1),
]


def validate(documents: object, path: object, question: object, word: object) -> str | None:
    if not isinstance(documents, list) or not all(map(_is_document, documents)):
        return "Give a list of dictionaries, which hold lower-case words or such dictionaries."
    if len(documents) > MOST_DOCUMENTS:
        return f"Give at most {MOST_DOCUMENTS} documents."
    if not (isinstance(path, list) and 1 <= len(path) <= MOST_NAMES and all(map(_is_word, path))):
        return f"A path is a list of 1 to {MOST_NAMES} lower-case names."
    if question not in QUESTIONS or not _is_word(word):
        return 'The question is "==", "search" or "test", and a lower-case word follows it.'
    return None


def _is_word(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[a-z]+", value))


def _is_document(value: object) -> bool:
    return isinstance(value, dict) and all(
        _is_word(name) and (_is_word(item) or _is_document(item)) for name, item in value.items()
    )


def set_pieces() -> list[tuple[list[Any], list[str], str, str]]:
    values = ["art", "start", "east", {"art": "art"}, {}]
    mixed = [{"test": values[at % len(values)]} for at in range(MOST_DOCUMENTS - 2)]
    return [
        *(
            ([{name: {name: "art"}}, {name: "art"}], [name, name], "==", "art")
            for name in (*QUERY_NAMES, *OTHER_NAMES)
        ),
        *(([{}, {"room": "art"}, *mixed], ["test"], question, "art") for question in QUESTIONS),
        ([], ["test"], "test", "art"),
    ]


def generate(rng: Random) -> tuple[list[Any], list[str], str, str]:
    path = rng.choices(NAMES, k=rng.choice([1, 1, 2, 2, 3]))
    word = rng.choice(WORDS)
    documents = []
    for _ in range(rng.randint(1, 3)):
        document: Any = rng.choice([word, rng.choice(WORDS)])
        # Some documents end before the path does, and some go on beyond it.
        for name in reversed(rng.choice([*[path] * 6, path[:-1] or path, [*path, word]])):
            document = {name if rng.random() < 0.9 else rng.choice(NAMES): document}
            if rng.random() < 0.2:
                document.setdefault(rng.choice(NAMES), word)
        documents.append(document)
    return documents, path, rng.choice(QUESTIONS), word
