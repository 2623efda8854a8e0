"""Columns beyond the contract's plain floats and words."""

import random
from datetime import date
from decimal import Decimal
from fractions import Fraction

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
        ([1.5e-07, 12.25, 1e20], "g", [" 1.5e-07", "12.25", " 1e+20"]),
        ([Fraction(2469, 2), 2], ",", ["1,234.5", "    2.0"]),
        ([12.5, 0.25], ",.1%", ["1,250.0%", "   25.0%"]),
        ([1234567, 5], ",.2f", ["1234567", "      5"]),
        (["1_000.5", " 2.25 ", "+3", "٤.5"], "g", ["1000.5", "   2.25", "   3", "   4.5"]),
        (["5.", "1E-2", "-.5", "NaN"], "g", ["  5", "  0.01", " -0.5", "nan"]),
        ([1234.5, 2e-7], ",G", ["1,234.5", "    2E-07"]),
        ([1000, 2.5, True], ",g", ["1,000", "    2.5", "    1"]),
        (["-inf", "nan", "1.5"], "g", ["-inf", " nan", "   1.5"]),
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
        ["-1,000.50", "+2,000"],
        ["1,00,000", "1.50"],
        ["1.50", "2", "1,000"],
        [RED("1,000"), "2.50"],
        ["", "1,000", "2.50"],
        ["1e3", ".", "-"],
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


@pytest.mark.parametrize("floatfmt", [",", ",g", ",.10g", "+,", ",.3f", "g", ".2e", ".1E"])
def test_any_floats_have_their_points_in_line(floatfmt):
    chance = random.Random(1)
    for _ in range(25):
        cells = [round(chance.uniform(-1, 1) * 10 ** chance.randrange(6), n) for n in range(4)]
        texts = [format(cell, floatfmt) for cell in cells]
        wholes = [len(text.partition(".")[0]) for text in texts]
        result = [
            " " * (max(wholes) - whole) + text for whole, text in zip(wholes, texts, strict=True)
        ]
        assert lines(cells, floatfmt=floatfmt) == result


def test_a_cell_may_be_any_object():
    class Price(float):
        def __str__(self):
            return f"{float(self):,}"

    assert lines([Price(1234.5), 2.25], floatfmt=".2f") == ["1234.50", "   2.25"]
    assert lines([(1, 2), [3, 4], date(2024, 1, 2)]) == ["(1, 2)", "[3, 4]", "2024-01-02"]
    assert lines([b"1,000", b"20"]) == ["1,000", "20"]
    assert lines(["1,000", None, 2.5, 7], missingval="?") == ["1,000", "?", "2.5", "7"]


def test_text_is_lined_up_at_the_point_on_request():
    cells, result = ["1,234.5", "2.25", "1,000", "n/a"], ["1,234.5", "    2.25", "1,000", "  n/a"]
    assert lines(cells, stralign="decimal") == lines(cells, colalign=["decimal"]) == result
    assert lines(["v1.25", "1.2.3", "2.5"], stralign="decimal") == ["v1.25", "1.2.3", "    2.5"]


def test_a_column_of_text_does_not_affect_its_neighbours():
    rows = [["1,000", "1.50", 1234.5], ["20", "22", 2.25]]
    found = tabulate(rows, tablefmt="plain", floatfmt=",", showindex=True)
    assert found.split("\n") == ["0  1,000   1.5  1,234.5", "1  20     22.0      2.25"]
    assert tabulate(rows, tablefmt="pipe").startswith("|:------|-----:|")


def test_a_format_that_is_no_format_is_refused():
    pytest.raises(ValueError, lines, [1.5], floatfmt="nonsense")


def test_parsing_can_be_switched_off_for_one_column():
    rows = [["1.50", "1.50"], ["1,000", "22"]]
    found = tabulate(rows, tablefmt="plain", disable_numparse=[0])
    assert found.split("\n") == ["1.50    1.5", "1,000  22"]


def test_a_cell_of_several_lines_keeps_the_others_in_line():
    found = tabulate([["a,\nb", 1234.5], ["c", 2.25]], tablefmt="plain", floatfmt=",")
    assert found.split("\n") == ["a,  1,234.5", "b", "c       2.25"]
