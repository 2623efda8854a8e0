QUESTIONS = {
    "==": " == {!r}",
    "search": ".search({!r})",
    "test": ".test(lambda value: value != {!r})",
}


def as_python(documents: list[object], path: list[str], question: str, word: str) -> str:
    field = f"where({path[0]!r})" + "".join(f"[{name!r}]" for name in path[1:])
    return (
        "from tinydb import TinyDB, where\n"
        "from tinydb.storages import MemoryStorage\n"
        "db = TinyDB(storage=MemoryStorage)\n"
        f"db.insert_multiple({documents!r})\n"
        f"db.search({field}{QUESTIONS[question].format(word)})"
    )
