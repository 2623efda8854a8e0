from datetime import date

import pytest

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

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
DAY_COUNT = """
def days_before(year):
    y = year - 1
    return 365 * y + y // 4 - y // 100 + y // 400

def solve(when):
    year, month, day = map(int, when.split("-"))
    february = days_before(year + 1) - days_before(year) - 337
    lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30]
    thursday = (days_before(year) + sum(lengths[: month - 1]) + day - 1) // 7 * 7 + 3
    year = max(y for y in (year - 1, year, year + 1) if days_before(y) <= thursday)
    return f"{year}-W{(thursday - days_before(year)) // 7 + 1:02}"
"""
WRONG = {
    "week 1 holds 3 January": FIRST_MONDAYS.replace("1, 4)", "1, 3)"),
    "no week 53": FIRST_MONDAYS.replace("elapsed // 7 + 1", "min(elapsed // 7 + 1, 52)"),
    "weeks counted from the first Monday": FORMAT_CODES.replace("%V", "%W"),
    "2000 is the only leap century": DAY_COUNT.replace("y // 400", "4 + (y >= 2000)"),
    "2100 is the only century that is not": DAY_COUNT.replace(
        "y // 100 + y // 400", "15 - (y >= 2100)"
    ),
    "4000 is no leap year": DAY_COUNT.replace("y // 400", "y // 400 - y // 4000"),
    "the century is the date's own": FORMAT_CODES.replace('"%G-W%V"', 'when[:2] + "%g-W%V"'),
}


def test_reference_agrees_with_isocalendar():
    for (when,), answer in answered_inputs("iso_week"):
        year, week, _ = date.fromisoformat(when).isocalendar()
        assert same(answer, f"{year}-W{week:02}"), when


@pytest.mark.parametrize(
    "source", [FIRST_MONDAYS, FORMAT_CODES, DAY_COUNT], ids=["mondays", "strftime", "day count"]
)
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", WRONG)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, WRONG[mistake])


@pytest.mark.parametrize(
    "args", [("1599-12-31",), ("9001-01-01",), ("2100-02-29",), ("2025-W10-3",), ("2025-03-05\n",)]
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
