import shutil
from pathlib import Path

import pytest

from failuremap.catalog.course import course
from failuremap.catalog.wheels import bring_wheels
from failuremap.library import Library
from failuremap.site.packages import packages_from
from failuremap.site.pins import pinned_wheels
from failuremap.site.runtime import write_runtime
from tests.in_browser.node_kernel import node_kernel


@pytest.fixture(scope="session")
def lite(tmp_path_factory):
    """One kernel for all the tests, so that each also shows that the others left it whole."""
    runtime, workbook = tmp_path_factory.mktemp("pyodide"), tmp_path_factory.mktemp("workbook")
    write_runtime(runtime, packages_from(pinned_wheels()))
    Library(workbook).write_settings(lessons=None, presenter=False)
    bring_wheels(workbook, course())
    shutil.copy(Path(__file__).with_name("probes.py"), workbook)
    with node_kernel(runtime, workbook) as kernel:
        yield kernel
