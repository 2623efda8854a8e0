"""Makes the calls of a case on a new store, and gives the answers and refusals."""

from typing import Any


def observe(program: Any, calls: list[list[str]]) -> list[Any]:
    results: list[Any] = []
    store = program.Store()
    try:
        for name, *arguments in calls:
            if name == "new":
                store.close()
                store = program.Store()
                continue
            try:
                rows = getattr(store, name)(*arguments)
            except program.LoadError as error:
                results.append({"raises": type(error.__cause__).__name__})
            except program.UnknownFile:
                results.append({"raises": "UnknownFile"})
            else:
                if name not in ("load", "withdraw"):
                    results.append([row if isinstance(row, str) else list(row) for row in rows])
    finally:
        store.close()
    return results
