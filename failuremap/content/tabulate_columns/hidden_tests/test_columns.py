"""Columns beyond the contract's plain floats and words."""

from decimal import Decimal

import pytest
from tabulate import tabulate, tabulate_formats

RED = "\x1b[31m{}\x1b[0m".format


def lines(cells, **options):
    return tabulate([[cell] for cell in cells], tablefmt="plain", **options).split("\n")


@pytest.mark.parametrize(
    ("cells", "floatfmt", "result"),
    [
        ([1234.5, -1234567.25, 0.5], ",g", ["1,234.5", "   -1.23457e+06", "    0.5"]),
        ([1234.5, -12345.25, 7.0], ",", ["  1,234.5", "-12,345.25", "      7.0"]),
        ([1234.5, 2.25], "+,.2f", ["+1,234.50", "    +2.25"]),
        ([1234.5, 2.0], ",.0f", ["1,234", "    2"]),
        ([1234.5, 2.25], "_.2f", ["1_234.50", "    2.25"]),
        ([1e15, 0.5], ",.1f", ["1,000,000,000,000,000.0", "                    0.5"]),
        ([1234.5, 2, "3.25"], ",.2f", ["1,234.50", "    2.00", "    3.25"]),
        ([Decimal("1234.5"), Decimal("2")], ",.2f", ["1,234.50", "    2.00"]),
        ([1234.5, None, 2.25], ",.2f", ["1,234.50", "", "    2.25"]),
        ([1234.5, float("nan"), "inf"], ",.2f", ["1,234.50", "  nan", "  inf"]),
        ([RED(1234.5), 2.25], ",.2f", [RED("1,234.50"), "    2.25"]),
        (["1.5", "-22.25", "1e3", ".5"], "g", ["   1.5", " -22.25", "1000", "   0.5"]),
        (["1000", 5, "-20"], ",.2f", ["1000", "   5", " -20"]),
        ([b"1.5", b"22.25"], "g", [" 1.5", "22.25"]),
        ([True, False], "g", ["True", "False"]),
    ],
    ids=str,
)
def test_numbers_are_lined_up_at_the_point(cells, floatfmt, result):
    assert lines(cells, floatfmt=floatfmt) == result


@pytest.mark.parametrize(
    "cells",
    [
        ["pens, blue", "1,5"],
        ["1,2,3", "10"],
        ["1,5", "22,25"],
        [",", "1,", ",1"],
        ["1.234,56", "7"],
        ["$1,000.50", "$2"],
        ["1, 2", "3"],
        ["1,000e3", "n/a"],
        ["1.2.3", "10.5"],
        ["123e45678", "1"],
        ["Infinity", "1"],
        ["120,000", "2.50", "7"],
    ],
    ids=str,
)
def test_text_is_shown_as_it_is(cells):
    assert lines(cells) == lines(cells, floatfmt=",.2f") == cells


def test_a_header_stands_over_its_column():
    rows = [["pens", 1234.5, "1,000"], ["ink, red", 2.25, "20"]]
    assert tabulate(rows, ["item", "price", "count"], floatfmt=",.2f").split("\n") == [
        "item         price  count",
        "--------  --------  -------",
        "pens      1,234.50  1,000",
        "ink, red      2.25  20",
    ]
    assert rows == [["pens", 1234.5, "1,000"], ["ink, red", 2.25, "20"]]


def test_the_options_still_apply():
    assert lines([1234.5, 2.25], floatfmt=",.2f", numalign="left") == ["1,234.50", "2.25"]
    assert lines(["1,000", "20"], stralign="right") == ["1,000", "   20"]
    assert lines(["1.50", "22"], disable_numparse=True) == ["1.50", "22"]
    assert lines([1234.5, None], floatfmt=",.1f", missingval="?") == ["1,234.5", "    ?"]
    both = tabulate([[1234.5, 1234.5], [1.0, 1.0]], tablefmt="plain", floatfmt=(",.1f", ".2f"))
    assert both.split("\n") == ["1,234.5  1234.50", "    1.0     1.00"]


@pytest.mark.parametrize("style", sorted(set(tabulate_formats) - {"pretty"}))
def test_every_style_gets_the_repair(style):
    table = tabulate({"a": ["1,000", "20"], "b": [1234.5, 2.0]}, "keys", style, floatfmt=",.2f")
    assert "1,000" in table and "1,000.00" not in table and "1,234.50" in table
