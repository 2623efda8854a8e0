"""For contracts on data frames, whose inputs and results are plain tables: `columns` and `rows`."""

from math import nan
from typing import Any

from failuremap.driving import table

__all__ = ["Table", "frame", "picked", "table_objection"]

Table = dict[str, list[Any]]


def frame(plain: Table) -> Any:
    """The table as a pandas data frame. None becomes NaN, as an empty field of a file would."""
    import pandas as pd

    rows = [[nan if cell is None else cell for cell in row] for row in plain["rows"]]
    return pd.DataFrame(rows, columns=plain["columns"])


def picked(result: Any, *columns: str, any_order: bool = False) -> Table:
    """These columns of a data frame, as a table in which 3.0 is 3. `any_order` sorts the rows."""
    rows = [
        [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
        for row in table(result[list(columns)])["rows"]
    ]
    if any_order:
        rows.sort(key=lambda row: [(cell is None, isinstance(cell, str), cell) for cell in row])
    return {"columns": list(columns), "rows": rows}


def table_objection(plain: Any, most: int, /, **columns: range | str) -> str | None:
    """For `validate`: why this is not a table of 1 to `most` rows with these columns, or None.

    A column holds whole numbers in a range, or `"text"`, or `"text or None"`, or `"anything"`.
    """
    names = list(columns)
    if type(plain) is not dict or plain.keys() != {"columns", "rows"} or plain["columns"] != names:
        return f"Write the table as {{'columns': {names}, 'rows': [[…], …]}}."
    if type(plain["rows"]) is not list or not 1 <= len(plain["rows"]) <= most:
        return f"Give a list of 1 to {most:,} rows."
    for row in plain["rows"]:
        if type(row) is not list or len(row) != len(names):
            return f"Each row is a list of {len(names)} values: {', '.join(names)}."
        for cell, (name, kind) in zip(row, columns.items(), strict=True):
            if isinstance(kind, range):
                if type(cell) is not int or cell not in kind:
                    return f"In {name}, write whole numbers from {kind[0]:,} to {kind[-1]:,}."
            elif kind == "anything" or (cell is None and kind == "text or None"):
                continue
            # pandas may take two texts for one if they differ only after a NUL.
            elif type(cell) is not str or not cell.isprintable():
                return f"In {name}, write printable {kind}."
    return None
