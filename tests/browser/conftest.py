import os
import shutil
from pathlib import Path

import pytest

from tests.browser.lite import LONG_AGO
from tests.support import cli


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole course, built once. FAILUREMAP_SITE names one that is built already."""
    if built := os.environ.get("FAILUREMAP_SITE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    result = cli("site", "-o", folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def own_site(site, tmp_path):
    """Its files are old, so that a browser would take them from its cache without asking."""
    copy = shutil.copytree(site, tmp_path / "site")
    for path in copy.rglob("*"):
        os.utime(path, (LONG_AGO, LONG_AGO))
    return copy
