from collections import Counter
from datetime import date

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "rain-from-the-future"
TWO_FORMATS = """
import pandas as pd

def monthly(log):
    slashes = pd.to_datetime(log["date"], format="%d/%m/%Y", errors="coerce")
    dots = pd.to_datetime(log["date"], format="%d.%m.%Y", errors="coerce")
    days = [one if pd.notna(one) else other for one, other in zip(slashes, dots)]
    log["month"] = [f"{day:%Y-%m}" if pd.notna(day) else "undated" for day in days]
    return log.groupby("month", as_index=False, sort=False)["mm"].sum()
"""
SLICING = """
def monthly(log):
    parts = [text.replace(".", "/").split("/") for text in log["date"]]
    log["month"] = [
        f"{p[2]}-{p[1]:0>2}" if p[0] and int(p[1]) < 13 and p[:2] != ["31", "06"] else "undated"
        for p in parts
    ]
    return log.groupby("month", as_index=False)["mm"].sum()
"""


def month_of(text):
    try:
        return date(*map(int, reversed(text.replace(".", "/").split("/")))).isoformat()[:7]
    except ValueError:
        return "undated"


def test_reference_agrees_with_the_calendar():
    for (log,), answer in answered_inputs("monthly_rain"):
        totals = Counter()
        for text, mm in log["rows"]:
            totals[month_of(text)] += mm
        assert answer["rows"] == sorted(map(list, totals.items()))


def test_trying_each_format_passes():
    assert_accepted(LESSON, TWO_FORMATS)


def test_cutting_the_text_without_a_calendar_fails():
    assert_gives_a_wrong_value(LESSON, SLICING)
