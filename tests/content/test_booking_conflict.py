import portion
import pytest

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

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
PAIRS = """
def solve(bookings, request):
    blocks = [list(booking) for booking in bookings]
    while join_a_pair(blocks):
        pass
    return sorted(b for b in blocks if b[0] < request[1] and request[0] < b[1])

def join_a_pair(blocks):
    for i, a in enumerate(blocks):
        for b in blocks[i + 1 :]:
            if a[0] <= b[1] and b[0] <= a[1]:
                blocks[i] = [min(a[0], b[0]), max(a[1], b[1])]
                del blocks[blocks.index(b, i + 1)]
                return True
"""
WRONG = {
    "only clashing bookings are joined": HOURS.replace(
        "    busy =",
        "    bookings = [b for b in bookings if b[0] < request[1] and request[0] < b[1]]\n"
        "    busy =",
    ),
    "duplicate edges are dropped": SWEEP.replace("sorted(events)", "sorted(set(events))"),
    "the input is sorted in place": SWEEP.replace("    events =", "    bookings.sort(); events ="),
    "no hour is past 999,999": SWEEP.replace("[opened, hour]", "[opened, min(hour, 999_999)]"),
    "a booking lasts a year at most": HOURS.replace(
        "start, end)", "start, min(end, start + 8784))"
    ),
    "hours are compared with is": SWEEP.replace(
        "hour <= request[0]", "hour < request[0] or hour is request[0]"
    ),
}
WRONG_WHEN_LARGE = {
    "joins stop after 100": PAIRS.replace(
        "while join_a_pair(blocks):\n        pass", "for _ in range(100): join_a_pair(blocks)"
    ),
    "only 1,000 blocks are listed": SWEEP.replace("return found", "return found[:1000]"),
}


def test_reference_agrees_with_portion():
    for (bookings, request), answer in answered_inputs("booking_conflict"):
        busy = portion.Interval(*(portion.closedopen(*booking) for booking in bookings))
        asked = portion.closedopen(*request)
        blocks = [[block.lower, block.upper] for block in busy if not (block & asked).empty]
        assert same(answer, blocks), (bookings, request)


@pytest.mark.parametrize("source", [HOURS, SWEEP, PAIRS], ids=["hours", "sweep", "pairs"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("fault", WRONG)
def test_subtly_wrong_solutions_fail(fault):
    assert_gives_a_wrong_value(LESSON, WRONG[fault])


@pytest.mark.parametrize("fault", WRONG_WHEN_LARGE)
def test_solutions_that_suit_only_small_inputs_are_exposed(fault):
    assert_gives_a_wrong_value(LESSON, WRONG_WHEN_LARGE[fault])


@pytest.mark.parametrize(
    "args", [([[0, 10**6 + 1]], [0, 1]), ([], [-1, 1]), ([[0, 1]] * 1201, [0, 1]), ([], [0, True])]
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
