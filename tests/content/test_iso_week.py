from datetime import date

import pytest

from failuremap.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "vanishing-timesheet-hours"

FIRST_MONDAYS = """
from datetime import date

def first_monday(year):
    anchor = date(year, 1, 4)
    return anchor.toordinal() - anchor.weekday()

def solve(when):
    day = date.fromisoformat(when)
    for year in (day.year + 1, day.year, day.year - 1):
        elapsed = day.toordinal() - first_monday(year)
        if elapsed >= 0:
            return "%d-W%02d" % (year, elapsed // 7 + 1)
"""
FORMAT_CODES = """
from datetime import date

def solve(when):
    return date.fromisoformat(when).strftime("%G-W%V")
"""
WRONG = {
    "week 1 holds 3 January": FIRST_MONDAYS.replace("1, 4)", "1, 3)"),
    "no week 53": FIRST_MONDAYS.replace("elapsed // 7 + 1", "min(elapsed // 7 + 1, 52)"),
    "weeks counted from the first Monday": FORMAT_CODES.replace("%V", "%W"),
}


def test_reference_agrees_with_isocalendar():
    for (when,), answer in answered_inputs("iso_week"):
        year, week, _ = date.fromisoformat(when).isocalendar()
        assert same(answer, f"{year}-W{week:02}"), when


@pytest.mark.parametrize("source", [FIRST_MONDAYS, FORMAT_CODES], ids=["mondays", "strftime"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", WRONG)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, WRONG[mistake])
