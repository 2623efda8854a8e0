"""Tools for a contract's driver: they turn what a program does into plain data."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

__all__ = ["TooSlow", "counted", "drain", "operations", "replay", "table"]


def replay(
    target: object, steps: Iterable[Sequence[Any]], expected: tuple[type[Exception], ...] = ()
) -> list[Any]:
    """Call a method for each step, `[name, argument, …]`, and give what each returned.

    A result is copied as it was at that moment. An `expected` error becomes `{"raises": name}`.
    """
    from copy import deepcopy

    results = []
    for name, *arguments in steps:
        try:
            results.append(deepcopy(getattr(target, name)(*arguments)))
        except expected as error:
            kind = next(kind for kind in expected if isinstance(error, kind))
            results.append({"raises": kind.__name__})
    return results


def drain(items: Iterable[Any], most: int = 10_000) -> list[Any]:
    """The first items of a generator, each copied as it was when it came."""
    from copy import deepcopy

    return [deepcopy(item) for item in islice(items, most)]


def table(frame: Any, *, index: bool = False) -> dict[str, list[Any]]:
    """A pandas data frame or series as `columns` and `rows`. What is missing becomes None."""
    frame = frame.to_frame() if frame.ndim == 1 else frame
    frame = frame.reset_index() if index else frame
    values, gaps = frame.astype(object).to_numpy().tolist(), frame.isna().to_numpy().tolist()
    rows = [
        [None if missing else _cell(value) for value, missing in zip(*pair, strict=True)]
        for pair in zip(values, gaps, strict=True)
    ]
    return {"columns": [str(name) for name in frame.columns], "rows": rows}


def _cell(value: Any) -> Any:
    if hasattr(value, "isoformat"):
        return value.isoformat()
    value = value.item() if hasattr(value, "item") else value
    return value if isinstance(value, str | int | float | list) else str(value)


class TooSlow(BaseException):
    """Not an Exception, so that the program's own handlers let it pass."""


@contextmanager
def operations(most: int) -> Iterator[None]:
    """Raise TooSlow once the block has made more than `most` calls, built-in ones included.

    Unlike a time, that count is the same on every machine.
    """
    made = 0

    def count(frame: Any, event: str, _value: Any) -> None:
        nonlocal made
        if event in ("call", "c_call") and "__uncounted__" not in frame.f_globals:
            made += 1
            if made > most:
                raise TooSlow(f"more than {most:,} operations")

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(before)
    if made > most:  # The program caught it.
        raise TooSlow(f"more than {most:,} operations")


def counted(value: str | int | float) -> Any:
    """The same value, except that comparing or hashing it is an operation.

    Without it, `item in a_long_list` would count as none.
    """
    return _COUNTED[type(value)](value)


def _counting(base: Any) -> Any:
    def method(name: str) -> Any:
        inherited = getattr(base, name)
        return lambda *arguments: inherited(*arguments)

    names = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__")
    return type(base.__name__, (base,), {name: method(name) for name in names})


_COUNTED = {base: _counting(base) for base in (str, int, float)}
