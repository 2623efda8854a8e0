"""Drawing a contract's picture."""

from functools import lru_cache

from markupsafe import Markup

from failuremap.core.html import AMBER, BLUE, EMPTY, RULE, faint, tag, tint
from failuremap.picture import Cell, Grid

_SQUARE = "color:#000;width:1.2em;height:1.2em;font-size:{glyph}em;line-height:1;padding:0"
_BOX = f"border:{RULE};padding:1px 5px;min-width:1.2em"
_TONES = {
    "plain": _BOX,
    "blue": f"{_BOX};{tint(BLUE, 0.3)}",
    "amber": f"{_BOX};{tint(AMBER, 0.35)};font-style:italic",
    "label": "opacity:.75;padding:0 4px",
    "blank": "padding:0",
    "light": f"background-color:#f0d9b5;{_SQUARE}",
    "dark": f"background-color:#c9a27a;{_SQUARE}",
}


@lru_cache(maxsize=1024)  # Eight boards are 650 boxes, and most are alike.
def _box(cell: Cell, small: bool) -> Markup:
    style = _TONES[cell.tone].format(glyph=1.3 if small else 1.85)
    if cell.marked:
        style += f";border:2px solid rgb({BLUE});font-weight:bold"
    span = str(cell.span) if cell.span > 1 else ""
    return tag("td", cell.text, style=f"text-align:center;{style}", colspan=span)


def picture(grid: Grid | None, *, small: bool = False) -> Markup:
    if grid is None:
        return EMPTY
    rows = (
        tag("tr", *(_box(cell, small) for cell in row), style="background-color:transparent")
        for row in grid.rows
    )
    size = f"font-size:{0.8 if small else 0.9}em;line-height:1.4"
    style = f"border-collapse:collapse;table-layout:auto;width:auto;margin:0;white-space:pre;{size}"
    caption = (
        tag("div", faint(grid.caption), style=f"{size};max-width:{16 if small else 30}em")
        if grid.caption
        else EMPTY
    )
    return tag("div", tag("table", *rows, style=style), caption, style="overflow:auto;margin:4px 0")
