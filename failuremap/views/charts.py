"""Column charts of results, in plain HTML: an untrusted notebook strips SVG and style sheets."""

from collections.abc import Sequence
from math import isclose

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.text import shorten
from failuremap.model import Result
from failuremap.picture import Chart

_HEIGHT = 90
_MOST_BARS = 24
_LONGEST_LABEL = 14


def charts(result: Result, who: str) -> Markup:
    """The expected result and the actual one, on the same axes."""
    plot = result.check.plot
    expected = plot(result.check.expected) if plot else None
    if plot is None or expected is None:
        return h.EMPTY
    shown = [("Expected", expected)]
    actual = None if result.outcome.fault else plot(result.outcome.value)
    if actual is not None:
        shown.append((who, actual))
    labels = _labels([chart for _, chart in shown])
    heights = [0, *(v for _, chart in shown for v in chart.bars.values() if v is not None)]
    if len(labels) > _MOST_BARS or not any(heights):
        return h.EMPTY
    scale = min(heights), max(heights)
    drawn = (
        h.tag("div", h.strong(title), _columns(chart, expected, labels, *scale))
        for title, chart in shown
    )
    row = h.tag("div", *drawn, style="display:flex;flex-wrap:wrap;gap:8px 32px;overflow:auto")
    return h.tag("div", row, h.tag("div", h.faint(expected.caption)), style="margin:8px 0")


def _labels(shown: Sequence[Chart]) -> list[str]:
    """A label that only one chart has goes among the others if they are sorted, or else last."""
    labels = list(dict.fromkeys(label for chart in shown for label in chart.bars))
    in_order = all(list(chart.bars) == sorted(chart.bars) for chart in shown)
    return sorted(labels) if in_order else labels


def _columns(chart: Chart, expected: Chart, labels: list[str], low: float, high: float) -> Markup:
    def pixels(value: float) -> int:
        return round(_HEIGHT * (abs(value) / (high - low)))

    def column(label: str) -> Markup:
        value, right = chart.bars.get(label), expected.bars.get(label)
        differs = value != right and (
            value is None or right is None or not isclose(value, right, rel_tol=1e-4)
        )
        # The figure is marked too, so that colour is never the only sign.
        mark = "font-weight:bold;text-decoration:underline" if differs else ""
        figure = h.tag("div", _figure(value), style=mark)
        fill = h.tint(h.RED if differs else h.BLUE, 0.7)
        bar = h.tag("div", style=f"height:{pixels(value or 0)}px;margin:0 3px;{fill}")
        above, below = ([figure], [bar]) if value and value < 0 else ([figure, bar], [])
        upper = (
            f"height:{pixels(high) + 20}px;display:flex;flex-direction:column;"
            f"justify-content:flex-end;border-bottom:1px solid rgb({h.GREY})"
        )
        return h.tag(
            "div",
            h.tag("div", *above, style=upper),
            h.tag("div", *below, style=f"height:{pixels(low)}px"),
            h.tag("div", h.faint(shorten(label, _LONGEST_LABEL)), style="padding:0 4px"),
            style="min-width:2.6em",
            title=f"{label}: {_figure(value)}",
        )

    style = "display:flex;font-size:.85em;line-height:18px;text-align:center;white-space:nowrap"
    return h.tag("div", *map(column, labels), style=style)


def _figure(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if 1_000 <= abs(value) < 1e12 else f"{value:.3g}"
