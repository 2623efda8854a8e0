from datetime import datetime, timedelta

import pytest
from cronsim import CronSim, CronSimError

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "backup-never-runs"

PREDICATES = """
from datetime import date

def names(item, value, low, high):
    span, step = (item + "/1").split("/")[:2]
    ends = [low, high] if span == "*" else [int(end) for end in span.split("-")]
    return ends[0] <= value <= ends[-1] and (value - ends[0]) % int(step) == 0

def matches(field, values, low, high):
    return any(names(item, v, low, high) for item in field.split(",") for v in values)

def solve(schedule, when):
    day, month, weekday = schedule.split()
    d = date.fromisoformat(when)
    spellings = [0, 7] if d.weekday() == 6 else [d.weekday() + 1]
    hits = [matches(day, [d.day], 1, 31), matches(weekday, spellings, 0, 7)]
    combine = all if "*" in (day[0], weekday[0]) else any
    return matches(month, [d.month], 1, 12) and combine(hits)
"""
BITMASKS = r"""
import calendar, re

def mask(field, whole):
    bits = 0
    for a, b, n in re.findall(r"(\d+)(?:-(\d+))?(?:/(\d+))?", field.replace("*", whole)):
        for bit in range(int(a), int(b or a) + 1, int(n or 1)):
            bits |= 1 << bit
    return bits

def solve(schedule, when):
    fields = schedule.split()
    days, months, weekdays = map(mask, fields, ["1-31", "1-12", "0-7"])
    y, m, d = map(int, when.split("-"))
    weekdays |= weekdays << 7
    score = (days >> d & 1) + (weekdays >> calendar.weekday(y, m, d) + 1 & 1)
    needed = 2 if fields[0][0] == "*" or fields[2][0] == "*" else 1
    return bool(months >> m & 1) and score >= needed
"""
WRONG = {
    "a star anywhere in the field": PREDICATES.replace("(day[0], weekday[0])", "day + weekday"),
    "only a bare star": PREDICATES.replace("(day[0], weekday[0])", "(day, weekday)"),
    "a step runs past its range": PREDICATES.replace(
        "value <= ends[-1]", "value < ends[-1] + int(step)"
    ),
    "only twelve items are read": PREDICATES.replace('split(",")', 'split(",")[:12]'),
    "a lone number is matched as text": PREDICATES.replace(
        "    span, step =", "    if item.isdigit(): return item == str(value)\n    span, step ="
    ),
    "a step has one digit": BITMASKS.replace(r"/(\d+)", r"/0?([1-9])\d?"),
    "the calendar repeats every 28 years": PREDICATES.replace(
        "    spellings =", "    d = d.replace(year=2000 + (d.year - 2000) % 28)\n    spellings ="
    ),
}


def cronsim_runs(schedule, when):
    midnight = datetime.fromisoformat(when)
    if midnight.year > 9000:  # Its search would run past 9999. The calendar repeats in 400 years.
        midnight = midnight.replace(year=midnight.year - 400)
    try:
        runs = CronSim(f"0 0 {schedule}", midnight - timedelta(seconds=1))
    except CronSimError as error:
        # It refuses a schedule that can never run, such as one for 30 February.
        assert "day-of-month" in str(error)
        return False
    return next(runs, None) == midnight


def test_reference_agrees_with_cronsim():
    for args, answer in answered_inputs("cron_day"):
        assert same(answer, cronsim_runs(*args)), args


@pytest.mark.parametrize("source", [PREDICATES, BITMASKS], ids=["predicates", "bitmasks"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", WRONG)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, WRONG[mistake])


@pytest.mark.parametrize(
    "args",
    [
        ("* * *", "1969-12-31"),
        ("001 * *", "2026-01-01"),
        ("5-5 * *", "2026-01-01"),
        ("1," * 40 + "1 * *", "2026-01-01"),
        ("* * *", "20260101"),
    ],
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
