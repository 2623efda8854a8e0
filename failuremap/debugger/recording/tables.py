"""Data frames, series and arrays as a caption and a few rows. Their libraries are not imported."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from failuremap.debugger.recording.text import Label, brief, module_of, name_of

_ROWS, _COLUMNS, _WIDEST = 10, 12, 40


def reader_for(kind: type) -> Callable[[Any], Sequence[Any]] | None:
    readers: dict[tuple[str, str], Callable[[Any], list[Label]]] = {
        ("pandas", "DataFrame"): _frame,
        ("pandas", "Series"): _series,
        ("numpy", "ndarray"): _array,
    }
    return readers.get((module_of(kind).partition(".")[0], name_of(kind)))


def is_slow_to_read(value: Any) -> bool:
    return name_of(type(value)) != "ndarray"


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


def _array(array: Any) -> list[Label]:
    caption = Label(f"shape {array.shape}")
    if array.ndim > 2 or array.dtype.names:
        return [caption]
    grid = array if array.ndim == 2 else array.reshape(-1, 1)
    corner = grid[:_ROWS, :_COLUMNS]
    width = corner.shape[1]
    return [
        caption,
        _row(["", *(map(str, range(width)) if array.ndim == 2 else [""])]),
        _row(["", *[array.dtype.name] * width]),
        *(_row([str(index), *map(brief, row)]) for index, row in enumerate(corner.tolist())),
    ]
