from fractions import Fraction

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "more-than-everyone"
ROW_BY_ROW = """
def shares(trips):
    rows = []
    for dock, row in enumerate(trips):
        row[dock] = 0
        rows.append(list(row / row.sum() * 100) if row.any() else [0] * len(row))
    return rows
"""


def test_reference_agrees_with_exact_fractions():
    for (trips,), answer in answered_inputs("trip_shares"):
        for start, (given, got) in enumerate(zip(trips["rows"], answer["rows"], strict=True)):
            counts = [count * (end != start) for end, count in enumerate(given[1:])]
            exact = [Fraction(100 * count, sum(counts)) if count else 0 for count in counts]
            assert got[1:] == pytest.approx(list(map(float, exact)))


def test_a_loop_over_the_rows_passes():
    assert_accepted(LESSON, ROW_BY_ROW)


def test_rounding_to_whole_percentages_fails():
    source = ROW_BY_ROW.replace("row / row.sum() * 100", "row * 100 // row.sum()")
    assert_gives_a_wrong_value(LESSON, source)


def test_a_small_percentage_may_be_off_by_a_ten_thousandth_and_no_more():
    def rounded(digits):
        return ROW_BY_ROW.replace(
            "row / row.sum() * 100", f"(row / row.sum() * 100).round({digits})"
        )

    assert_accepted(LESSON, rounded(4))
    assert_gives_a_wrong_value(LESSON, rounded(3))
