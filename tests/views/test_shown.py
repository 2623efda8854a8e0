"""Values stay readable at any size, and the marks are where the differences are."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from failuremap.core.values import same
from failuremap.model import Check
from failuremap.views.shown import Against, call, value
from tests.views.user import plain

SALES = {"columns": ["shop", "total"], "rows": [["north", 1.5], ["south", None], ["<b>", 3]]}
LINES = [f"entry number {number}" for number in range(3_000)]


def marks(markup):
    return [html.unescape(text) for text in re.findall(r"<mark[^>]*>(.*?)</mark>", markup)]


def at_first_sight(markup):
    return plain(re.sub(r"<details.*?</details>", "", markup, flags=re.DOTALL))


def changed(items, at, item):
    return [*items[:at], item, *items[at + 1 :]]


@pytest.mark.parametrize(
    ("got", "expected", "marked"),
    [
        ("RR21", "RR 21", ["‸"]),
        (True, 1, ["True"]),
        ({"b": 2, "a": 0}, {"a": 1, "b": 2}, ["0"]),
        ("a" * 9_000 + "X" + "b" * 9_000, "a" * 9_000 + "Y" + "b" * 9_000, ["X"]),
        ("X" + "a" * 9_000 + "Z", "Y" + "a" * 9_000 + "W", ["X", "Z"]),
        (changed(LINES, 2_000, "entry number 2000!"), LINES, ["!"]),
        (LINES[:1_000] + LINES[1_001:], LINES, ["‸"]),
        (changed([7] * 5_000, 4_000, 8), [7] * 5_000, ["8"]),
        ("line\n" * 500 + "lone\n" + "line\n" * 9, "line\n" * 510, ["o"]),
    ],
    ids=range(9),
)
def test_a_difference_is_in_sight_wherever_it_lies(got, expected, marked):
    markup = value(got, Against(expected))
    assert marks(markup) == marked
    assert len(at_first_sight(markup)) < 500


def test_what_is_left_out_is_counted_and_a_click_away():
    markup = value(LINES[:100])
    assert "⋯ 88 lines ⋯" in at_first_sight(markup)
    assert "entry number 99" in plain(markup)
    assert len(at_first_sight(value("ab" * 5_000, Against("cd" * 4_000)))) < 600


@pytest.mark.parametrize(
    ("table", "marked"),
    [
        (SALES, []),
        (SALES | {"rows": changed(SALES["rows"], 2, ["<b>", 3.0])}, ["3.0"]),
        (SALES | {"rows": SALES["rows"][1:]}, ["‸ a row is missing"]),
        (SALES | {"rows": [["east", 0], *SALES["rows"]]}, ["'east'", "0"]),
        (SALES | {"columns": ["shop", "sum"]}, ["sum"]),
        ({"columns": ["shop"], "rows": [row[:1] for row in SALES["rows"]]}, ["‸ no column total"]),
    ],
)
def test_a_table_marks_the_cells_that_differ(table, marked):
    markup = value(table, Against(SALES))
    assert "<table" in markup
    assert "<b>" not in markup
    assert marks(markup) == marked


def test_a_long_table_shows_the_rows_around_a_difference():
    table = {"columns": ["n"], "rows": [[number] for number in range(1_000)]}
    markup = value(table | {"rows": changed(table["rows"], 700, [-1])}, Against(table))
    assert at_first_sight(markup) == "n⋯ 699 rows ⋯699-1701⋯ 298 rows ⋯"


def test_tables_are_drawn_in_a_call_and_inside_a_result():
    markup = call(Check("", (SALES, "total"), None, function="run"))
    assert (markup.count("<table"), plain(markup)[:4], plain(markup)[-8:]) == (
        1,
        "run(",
        "'total')",
    )
    markup = value({"report": SALES, "count": 4}, Against({"count": 3, "report": SALES}))
    assert (markup.count("<table"), marks(markup)) == (1, ["4"])


def test_a_ragged_table_is_only_a_dict():
    assert "<table" not in value({"columns": ["a", "b"], "rows": [[1]]})


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 3) | st.sampled_from(["", "a\n" * 40, "b" * 30]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner)
        | st.dictionaries(st.sampled_from("xyz"), inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(VALUES, VALUES)
def test_something_is_marked_exactly_if_the_values_differ(got, expected):
    assert bool(marks(value(got, Against(expected)))) != same(got, expected)
    assert not marks(value(got, Against(got)))
