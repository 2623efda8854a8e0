"""Makes the calls of a case on a new store, and gives the answers and refusals."""

from contextlib import closing
from typing import Any


def observe(program: Any, calls: list[list[str]]) -> list[Any]:
    results: list[Any] = []
    with closing(program.Store()) as store:
        for name, *arguments in calls:
            try:
                rows = getattr(store, name)(*arguments)
            except program.LoadError as error:
                results.append({"raises": type(error.__cause__).__name__})
            except program.UnknownFile:
                results.append({"raises": "UnknownFile"})
            else:
                if name not in ("load", "withdraw"):
                    results.append([row if isinstance(row, str) else list(row) for row in rows])
    return results
