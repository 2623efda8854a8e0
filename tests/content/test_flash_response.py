import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "dips-in-figure-one"
ALL_AT_ONCE = """
import numpy as np

def response(trace, flashes, width):
    starts = [flash for flash in flashes if flash + width <= len(trace)]
    if not starts:
        return [0] * width
    sweeps = trace[np.add.outer(starts, np.arange(width))]
    return (sweeps - sweeps[:, :1]).mean(axis=0)
"""


def test_reference_agrees_with_sums_over_a_list():
    for (samples, flashes, width), answer in answered_inputs("flash_response"):
        whole = [flash for flash in flashes if flash + width <= len(samples)]
        sums = [sum(samples[at + step] - samples[at] for at in whole) for step in range(width)]
        assert answer["response"] == pytest.approx([total / (len(whole) or 1) for total in sums])
        assert answer["trace"] == samples


def test_gathering_all_sweeps_at_once_passes():
    assert_accepted(LESSON, ALL_AT_ONCE)


def test_levelling_every_sweep_by_the_first_ones_start_fails():
    assert_gives_a_wrong_value(LESSON, ALL_AT_ONCE.replace("sweeps[:, :1]", "sweeps[0, 0]"))
