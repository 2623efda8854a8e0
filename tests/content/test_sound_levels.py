from math import log10

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "the-silent-lorry"
WIDENED = """
import numpy as np

def levels(left, right, block):
    squares = (left.astype("{}") + right) ** 2
    parts = np.split(squares, range(block, len(squares), block))
    return 10 * np.log10(np.clip([part.mean() for part in parts], 1, None))
"""
RUNNING_SUM = """
import numpy as np

def levels(left, right, block):
    totals = np.append(0, np.cumsum((left.astype("float32") + right) ** 2))
    edges = [*range(0, len(left), block), len(left)]
    return 10 * np.log10(np.clip(np.diff(totals[edges]) / np.diff(edges), 1, None))
"""


def test_reference_agrees_with_unbounded_integers():
    for (recording, block), answer in answered_inputs("sound_levels"):
        squares = [(left + right) ** 2 for left, right in recording["rows"]]
        parts = [squares[at : at + block] for at in range(0, len(squares), block)]
        expected = [10 * log10(max(1, sum(part) / len(part))) for part in parts]
        assert [level for _, level in answer["rows"]] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("kind", ["int64", "float32"])
def test_any_type_with_room_passes(kind):
    assert_accepted(LESSON, WIDENED.format(kind))


def test_32_bit_integers_fail():
    assert_gives_a_wrong_value(LESSON, WIDENED.format("int32"))


def test_losing_a_quiet_block_after_a_loud_one_fails():
    assert_gives_a_wrong_value(LESSON, RUNNING_SUM)
