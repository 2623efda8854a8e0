import shutil
from pathlib import Path

import pytest

from failuremap.browser.site.packages import packages_from
from failuremap.browser.site.pins import pinned_wheels
from failuremap.browser.site.runtime import write_runtime
from failuremap.course.index import course
from failuremap.course.wheels import bring_wheels
from failuremap.workbook.folder import Workbook
from tests.pyodide_kernel.node_kernel import node_kernel


@pytest.fixture(scope="session")
def lite(tmp_path_factory):
    """One kernel for all the tests, so that each also shows that the others left it whole."""
    runtime, workbook = tmp_path_factory.mktemp("pyodide"), tmp_path_factory.mktemp("workbook")
    write_runtime(runtime, packages_from(pinned_wheels()))
    Workbook(workbook).write_settings(lessons=None, presenter=False)
    bring_wheels(workbook, course())
    shutil.copy(Path(__file__).with_name("probes.py"), workbook)
    with node_kernel(runtime, workbook) as kernel:
        yield kernel
