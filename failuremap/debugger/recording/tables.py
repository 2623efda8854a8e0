"""Data frames, series and arrays as a caption and a few rows. Their libraries are not imported."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from failuremap.debugger.recording.libraries import is_installed
from failuremap.debugger.recording.text import Label, about, brief, module_of, name_of

_ROWS, _COLUMNS, _WIDEST = 10, 12, 40


def reader_for(kind: type) -> Callable[[Any], Sequence[Any]] | None:
    readers: dict[tuple[str, str], Callable[[Any], list[Label]]] = {
        ("pandas", "DataFrame"): _frame,
        ("pandas", "Series"): _series,
        ("pandas", "Index"): _column,
        ("pandas", "ExtensionArray"): _column,
        ("numpy", "ndarray"): _array,
    }
    for base in about(kind, "__mro__") if is_installed(module_of(kind)) else ():
        if read := readers.get((module_of(base).partition(".")[0], name_of(base))):
            return partial(_if_readable, read)
    return None


def _if_readable(read: Callable[[Any], list[Label]], value: Any) -> list[Label]:
    try:
        return read(value)
    except (AttributeError, TypeError, ValueError):  # It is still being made, or of an odd type.
        return [Label("not readable")]


def is_slow_to_read(value: Any) -> bool:
    return not module_of(type(value)).startswith("numpy")


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _row(cells: Iterable[str]) -> Label:
    short = (cell if len(cell) <= _WIDEST else cell[: _WIDEST - 1] + "…" for cell in cells)
    return Label("\t".join(short))


def _heading(key: Any) -> str:
    if type(key) is tuple:
        return ", ".join(map(_heading, key))
    return brief(key)[1:-1] if type(key) is str else brief(key)


def _frame(frame: Any, caption: str = "") -> list[Label]:
    rows, columns = frame.shape
    corner = frame.iloc[:_ROWS, :_COLUMNS]
    body = zip(corner.index.tolist(), corner.to_numpy(dtype=object).tolist(), strict=True)
    return [
        Label(caption or f"{_count(rows, 'row')} × {_count(columns, 'column')}"),
        _row(["", *map(_heading, corner.columns.tolist())]),
        _row(["", *map(str, corner.dtypes)]),
        *(_row([_heading(key), *map(brief, cells)]) for key, cells in body),
    ]


def _series(series: Any) -> list[Label]:
    name = "" if series.name is None else _heading(series.name)
    return _frame(series.iloc[:_ROWS].to_frame(name), _count(len(series), "row"))


def _column(values: Any) -> list[Label]:
    """An index, or an array of pandas' own such as a `Categorical`."""
    rows = (_row([str(at), _cell(value)]) for at, value in enumerate(values[:_ROWS].tolist()))
    return [
        Label(_count(len(values), "item")),
        _row(["", ""]),
        _row(["", str(values.dtype)]),
        *rows,
    ]


def _cell(value: Any) -> str:
    return f"({', '.join(map(_cell, value))})" if type(value) is tuple else brief(value)


def _array(array: Any) -> list[Label]:
    """Beyond two dimensions, the first of each further one."""
    numpy = sys.modules["numpy"]
    caption = Label(f"shape {array.shape}")
    if array.ndim > 2:
        if not array.size:
            return [caption]
        caption = Label(f"{caption}, at [{'0, ' * (array.ndim - 2)}:, :]")
        array = array[(0,) * (array.ndim - 2)]
    corner = array[:_ROWS, :_COLUMNS] if array.ndim == 2 else array.reshape(-1, 1)[:_ROWS]
    data, width = numpy.asarray(corner), corner.shape[1]
    is_time = data.dtype.kind in "mM"  # Their `tolist` may give integers.
    cells = (
        [[*map(str, row)] for row in data]
        if is_time
        else [[*map(_cell, row)] for row in data.tolist()]
    )
    if name_of(type(array)) == "MaskedArray" and not data.dtype.names:
        for row, column in numpy.argwhere(numpy.ma.getmaskarray(corner)):
            cells[row][column] = "--"
    return [
        caption,
        _row(["", *(map(str, range(width)) if array.ndim == 2 else [""])]),
        _row(["", *[array.dtype.name] * width]),
        *(_row([str(index), *row]) for index, row in enumerate(cells)),
    ]
