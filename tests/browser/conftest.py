import os
from pathlib import Path

import pytest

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
