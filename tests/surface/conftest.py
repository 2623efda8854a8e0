import pytest

from tests.surface.samples import BOXES, LESSON_FILES, write


@pytest.fixture
def workbook(tmp_path):
    """A learner's folder that holds the two sample lessons and none of the course."""
    folder = tmp_path / "workbook"
    for name, text in LESSON_FILES.items():
        write(folder / "lessons" / name, text)
    write(folder / "workbook.toml", f'format = 1\nlessons = ["{BOXES}"]\n')
    return folder
