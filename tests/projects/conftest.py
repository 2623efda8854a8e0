import pytest

from tests.projects.shop import workbook_with_shop
from tests.support import cli


@pytest.fixture
def folder(tmp_path):
    workbook = workbook_with_shop(tmp_path / "work č")
    assert cli("init", workbook).exit_code == 0
    return workbook
