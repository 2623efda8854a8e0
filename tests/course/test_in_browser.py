"""Whether a browser can run a lesson follows from what the lesson declares."""

from dataclasses import replace

import pytest

from failuremap.browser.lessons import why_not_in_browser
from tests.support import RURAL, judge_of


@pytest.mark.parametrize(
    ("needs", "named"), [(("numpy", "sqlite3"), None), (("tzdata", "scipy"), "needs scipy,")]
)
def test_a_package_that_the_site_lacks_is_named(needs, named):
    family = judge_of(RURAL).family
    reason = why_not_in_browser(replace(family, contract=replace(family.contract, needs=needs)))
    assert named in reason if named else reason is None


def test_a_bisect_step_needs_git():
    assert "git" in why_not_in_browser(judge_of("night-ends-early").family)
