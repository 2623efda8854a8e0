import portion
import pytest

from failuremap.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "busy-room-looks-free"

HOURS = """
def solve(bookings, request):
    busy = {hour for start, end in bookings for hour in range(start, end)}
    starts = sorted(hour for hour in busy if hour - 1 not in busy)
    ends = sorted(hour + 1 for hour in busy if hour + 1 not in busy)
    return [[a, b] for a, b in zip(starts, ends) if max(a, request[0]) < min(b, request[1])]
"""
SWEEP = """
def solve(bookings, request):
    events = [(start, -1) for start, _ in bookings] + [(end, 1) for _, end in bookings]
    found, depth = [], 0
    for hour, change in sorted(events):
        if depth == 0:
            opened = hour
        depth -= change
        if depth == 0 and not (hour <= request[0] or request[1] <= opened):
            found.append([opened, hour])
    return found
"""
WRONG = {
    "only clashing bookings are joined": HOURS.replace(
        "    busy =",
        "    bookings = [b for b in bookings if b[0] < request[1] and request[0] < b[1]]\n"
        "    busy =",
    ),
    "duplicate edges are dropped": SWEEP.replace("sorted(events)", "sorted(set(events))"),
    "the input is sorted in place": SWEEP.replace("    events =", "    bookings.sort(); events ="),
}


def test_reference_agrees_with_portion():
    for (bookings, request), answer in answered_inputs("booking_conflict"):
        busy = portion.Interval(*(portion.closedopen(*booking) for booking in bookings))
        asked = portion.closedopen(*request)
        blocks = [[block.lower, block.upper] for block in busy if not (block & asked).empty]
        assert same(answer, blocks), (bookings, request)


@pytest.mark.parametrize("source", [HOURS, SWEEP], ids=["hours", "sweep"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("fault", WRONG)
def test_subtly_wrong_solutions_fail(fault):
    assert_gives_a_wrong_value(LESSON, WRONG[fault])
