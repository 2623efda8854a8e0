from collections import Counter
from datetime import datetime, timedelta
from functools import cache

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "night-shift-paid-short"
# Hours ahead of UTC in January and in July. Then the two changes: the first Sunday from a month
# and day, and the hour that the local clock had reached.
RULES = {
    "Europe/London": (0, 1, (3, 25, 1), (10, 25, 2)),
    "Europe/Berlin": (1, 2, (3, 25, 2), (10, 25, 3)),
    "America/New_York": (-5, -4, (3, 8, 2), (11, 1, 2)),
    "Australia/Sydney": (11, 10, (4, 1, 3), (10, 1, 2)),
    "Australia/Lord_Howe": (11, 10.5, (4, 1, 2), (10, 1, 2)),
    "Asia/Kolkata": (5.5, 5.5, (1, 1, 0), (1, 1, 0)),
    "UTC": (0, 0, (1, 1, 0), (1, 1, 0)),
}
SECONDS = """
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

def solve(clock_in, clock_out, place):
    now, end = (int(datetime.fromisoformat(s).timestamp()) for s in (clock_in, clock_out))
    worked = {}
    while now < end:
        today = datetime.fromtimestamp(now, ZoneInfo(place)).replace(hour=0, minute=0)
        stop = min(end, int((today + timedelta(days=1)).timestamp()))
        worked[str(today.date())], now = (stop - now) // 60, stop
    return worked
"""


@cache
def change(year, month, day, hour, ahead):
    days = (datetime(year, month, day + n) for n in range(7))
    return next(d for d in days if d.isoweekday() == 7) + timedelta(hours=hour - ahead)


def local_date(moment, place):
    january, july, first, second = RULES[place]
    between = change(moment.year, *first, january) <= moment < change(moment.year, *second, july)
    return str((moment + timedelta(hours=july if between else january)).date())


def test_reference_agrees_with_the_published_rules():
    for (clock_in, clock_out, place), answer in answered_inputs("shift_minutes"):
        now, end = (datetime.fromisoformat(stamp[:-1]) for stamp in (clock_in, clock_out))
        worked = Counter()
        while now < end:
            step = min(15 - now.minute % 15, (end - now) // timedelta(minutes=1))
            worked[local_date(now, place)] += step
            now += timedelta(minutes=step)
        assert answer == worked, (clock_in, clock_out, place)


def test_counting_in_seconds_passes():
    assert_accepted(LESSON, SECONDS)


def test_taking_every_day_for_25_hours_fails():
    source = SECONDS.replace("(today + timedelta(days=1)).timestamp()", "today.timestamp() + 90000")
    assert_gives_a_wrong_value(LESSON, source)
