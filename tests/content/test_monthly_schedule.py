from datetime import date

import pytest
from dateutil.relativedelta import relativedelta

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "early-rent-collection"

ARITHMETIC = """
def solve(start, every, count):
    year, month, day = map(int, start.split("-"))
    dates = []
    for n in range(1, count + 1):
        y, m = divmod(year * 12 + month - 1 + n * every, 12)
        leap = y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)
        length = [31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][m]
        dates.append(f"{y}-{m + 1:02}-{min(day, length):02}")
    return dates
"""
PAGE_TURNING = """
from datetime import date, timedelta

def next_page(page):
    return (page + timedelta(days=31)).replace(day=1)

def solve(start, every, count):
    start = date.fromisoformat(start)
    page, dates = start.replace(day=1), []
    while len(dates) < count:
        for _ in range(every):
            page = next_page(page)
        due = min(page + timedelta(days=start.day - 1), next_page(page) - timedelta(days=1))
        dates.append(str(due))
    return dates
"""
WRONG = {
    "no 400-year rule": ARITHMETIC.replace("(y % 100 != 0 or y % 400 == 0)", "y % 100 != 0"),
    "leap day of the start's year": ARITHMETIC.replace("y % 4 == 0", "year % 4 == 0"),
    "a month-end start stays at month end": ARITHMETIC.replace(
        "    dates = []", "    dates = []\n    day += (month, day) == (11, 30)"
    ),
    "2000 is the only leap century": ARITHMETIC.replace("y % 400 == 0", "y == 2000"),
    "2100 to 2300 are the only plain centuries": ARITHMETIC.replace(
        "(y % 100 != 0 or y % 400 == 0)", "y not in (2100, 2200, 2300)"
    ),
    "4000 is no leap year": ARITHMETIC.replace("400 == 0", "400 == 0 and y % 4000 != 0"),
    "the list stops at 500 dates": ARITHMETIC.replace("return dates", "return dates[:500]"),
    "a gap is ten years at most": ARITHMETIC.replace("n * every", "n * min(every, 120)"),
}


def test_reference_agrees_with_dateutil():
    for (start, every, count), answer in answered_inputs("monthly_schedule"):
        first = date.fromisoformat(start)
        expected = [str(first + relativedelta(months=n * every)) for n in range(1, count + 1)]
        assert same(answer, expected), (start, every, count)


@pytest.mark.parametrize("source", [ARITHMETIC, PAGE_TURNING], ids=["arithmetic", "page-turning"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", WRONG)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, WRONG[mistake])


@pytest.mark.parametrize(
    "args",
    [
        ("1599-12-31", 1, 1),
        ("9001-01-01", 1, 1),
        ("2025-01-01", 1201, 1),
        ("2025-01-01", 1, 601),
        ("2025-01-01", 13, 554),
    ],
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
