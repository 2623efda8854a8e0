import pytest

from tests.progress.learner import tiny_course


@pytest.fixture
def folder(tmp_path):
    return tiny_course(tmp_path / "č”🙂")
