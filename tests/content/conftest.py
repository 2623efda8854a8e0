"""One contract's own tests judge whole repairs and play oracles, which is too slow for every day.

The everyday run still has nbval on each lesson, and the tests of the course as a whole.
"""

from pathlib import Path

import pytest

from failuremap import __file__ as package_file

HERE = Path(__file__).parent
CONTENT = Path(package_file).with_name("content")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == HERE and (CONTENT / item.path.stem.removeprefix("test_")).is_dir():
            item.add_marker(pytest.mark.slow)
