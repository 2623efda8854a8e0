from typing import Any


def observe(program: Any, documents: list[Any], path: list[str], question: str, word: str) -> Any:
    database = program.TinyDB(storage=program.storages.MemoryStorage)
    database.insert_multiple(documents)
    field = program.where(path[0])
    for name in path[1:]:
        field = field[name]
    if question == "==":
        query = field == word
    elif question == "search":
        query = field.search(word)
    else:
        query = field.test(lambda value: value != word)
    return [dict(document) for document in database.search(query)]
