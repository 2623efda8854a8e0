import shutil

import pytest

from tests.classroom.pantry import write_lessons
from tests.support import RURAL, judge_of


@pytest.fixture
def own_lesson(tmp_path):
    """An author's folder with the one lesson my-lesson, once named old-name."""
    source, contract = judge_of(RURAL).family.folder, tmp_path / "author" / "my_contract"
    shutil.copytree(source, contract / "my_lesson")
    for file in filter(lambda path: path.is_file(), source.parent.iterdir()):
        shutil.copy(file, contract)
    table = contract / "my_lesson" / "family.toml"
    table.write_bytes(b'former_ids = ["old-name"]\n' + table.read_bytes())
    return contract


@pytest.fixture(scope="session")
def pantry(tmp_path_factory):
    """An author's folder: two project lessons on one package, and a one-file lesson on a class."""
    return write_lessons(tmp_path_factory.mktemp("author"))
