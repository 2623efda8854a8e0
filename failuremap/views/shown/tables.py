"""A data frame that a driver has made plain, `{"columns": [...], "rows": [[...]]}`, as a table."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.text import shorten
from failuremap.core.values import same
from failuremap.views.shown.marks import GAP, Against, left_out, matched, windows

_LONGEST_CELL = 60
_MOST_ROWS = 200
_CELL = "padding:1px 8px;text-align:left;max-width:none"

Row = list[Any]


def is_table(item: Any) -> bool:
    return (
        type(item) is dict
        and item.keys() == {"columns", "rows"}
        and type(item["columns"]) is type(item["rows"]) is list
        and {*map(type, item["columns"])} == {str}
        and all(type(row) is list and len(row) == len(item["columns"]) for row in item["rows"])
    )


def drawn(table: dict[str, Any], against: Against | None, most: int) -> Markup:
    short = _table(table, against, most)
    count = len(table["rows"])
    if count <= most + 1:
        return short
    title = f"All {count:,} rows" if count <= _MOST_ROWS else f"The first {_MOST_ROWS} rows"
    whole = h.tag("div", _table(table, None, _MOST_ROWS), style="max-height:18em;overflow:auto")
    return h.join([short, h.folded(h.faint(title), whole)])


def _table(table: dict[str, Any], against: Against | None, most: int) -> Markup:
    other = against.other if against else table
    mark = (against or Against(other)).mark
    columns, theirs = table["columns"], other["columns"]
    # A renamed column is still compared with the one in its place.
    places = [
        at
        if theirs[at : at + 1] == [name] or (name not in theirs and len(theirs) == len(columns))
        else theirs.index(name)
        if name in theirs
        else None
        for at, name in enumerate(columns)
    ]

    def cell(row: Row, counterpart: Row | None, at: int) -> Markup:
        text, place = shorten(repr(row[at]), _LONGEST_CELL), places[at]
        if counterpart is None or (place is not None and not same(row[at], counterpart[place])):
            return h.tag("td", mark(text), style=_CELL)
        return h.tag("td", h.faint(text) if row[at] is None else text, style=_CELL)

    def across(content: str) -> Markup:
        return h.tag("td", content, colspan=str(len(columns)), style=_CELL)

    names = (n if theirs[at : at + 1] == [n] else mark(n) for at, n in enumerate(columns))
    rows = [h.join(h.tag("th", name, style=f"{_CELL};border-bottom:{h.RULE}") for name in names)]
    pairs = list(_paired(table["rows"], other["rows"], places))
    pairs = [pair for pair in pairs if pair[0] is not None or (against and against.is_wrong)]
    differs = [not is_alike for _, _, is_alike in pairs]
    for is_shown, run in windows(differs, most):
        if not is_shown:
            rows.append(across(left_out(len(run), "row", sum(differs[at] for at in run))))
        for row, counterpart, _ in (pairs[at] for at in run if is_shown):
            if row is None:
                rows.append(across(mark(f"{GAP} a row is missing")))
            else:
                rows.append(h.join(cell(row, counterpart, at) for at in range(len(columns))))
    if not pairs:
        rows.append(across(h.faint("no rows")))
    lacking = [name for at, name in enumerate(theirs) if at not in places]
    is_lacking = lacking and against and against.is_wrong
    note = h.tag("div", mark(f"{GAP} no column {', '.join(lacking)}")) if is_lacking else h.EMPTY
    body = (h.tag("tr", row, style="background-color:transparent") for row in rows)
    style = "border-collapse:collapse;table-layout:auto;margin:0;font-size:1em;white-space:pre"
    grid = h.tag("table", *body, style=f"{style};border:{h.RULE}")
    return h.tag("div", grid, note, style=f"{h.MONO};overflow-x:auto;margin:2px 0")


def _paired(
    ours: list[Row], theirs: list[Row], places: list[int | None]
) -> Iterator[tuple[Row | None, Row | None, bool]]:
    """Rows with their counterparts, and whether they are alike in the columns that both have."""
    shared = [(at, place) for at, place in enumerate(places) if place is not None]
    our_keys = [repr([row[at] for at, _ in shared]) for row in ours]
    their_keys = [repr([row[place] for _, place in shared]) for row in theirs]
    for kind, start, end, their_start, their_end in matched(our_keys, their_keys):
        for step in range(max(end - start, their_end - their_start)):
            row = ours[start + step] if start + step < end else None
            counterpart = theirs[their_start + step] if their_start + step < their_end else None
            yield row, counterpart, kind == "equal"
