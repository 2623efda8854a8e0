"""Pyodide and a child process give the same verdicts, for the same reasons."""

import pytest

from failuremap.browser.lessons import why_not_in_browser
from failuremap.course.index import course
from tests.pyodide_kernel import probes
from tests.support import RURAL, judge_of

pytestmark = pytest.mark.slow

LESSONS = [one.id for one in course() if not why_not_in_browser(one)]


class SameVerdicts:
    """xdist's `loadscope` gives each subclass to a worker, which has a kernel of its own."""

    def test_three_versions(self, lite, lesson):
        there = lite.call(probes.verdicts, lesson, lesson == RURAL)
        passed = [there[role]["passed"] for role in ("broken", "attempt", "fixed")]
        assert passed == [False, False, True], there
        # Without cases there is no counterexample to compare, and the golden test has the rest.
        if not judge_of(lesson).family.contract.has_only_tests:
            assert there == probes.verdicts(lesson, lesson == RURAL)


@pytest.mark.parametrize("lesson", LESSONS[0::2])
class TestOneHalf(SameVerdicts):
    pass


@pytest.mark.parametrize("lesson", LESSONS[1::2])
class TestOtherHalf(SameVerdicts):
    pass


@pytest.mark.parametrize("pair", ["'a', 'b'", "'b', 'a'"])
def test_a_repair_that_relies_on_the_order_of_a_set_fails_whichever_it_assumes(lite, pair):
    right = judge_of(RURAL).family.programs["fixed"].replace("def solve", "def right")
    source = f"{right}\ndef solve(x):\n    return right(x) * (list({{{pair}}}) == [{pair}])"
    for told in (lite.call(probes.verdict, source), probes.verdict(source)):
        assert (told["passed"], told["depends on"]) == (False, "hash order")
