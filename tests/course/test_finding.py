"""Opening one lesson of the course does not wait for the others."""

import pytest

from failuremap.core.errors import InputError
from failuremap.course.index import course
from failuremap.model.hashes import checks_hash
from failuremap.workbook.folder import Workbook
from tests.support import RURAL


def test_an_id_is_found_without_reading_the_course(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "failuremap.workbook.folder.course", lambda: pytest.fail("It was all read.")
    )
    for family in course()[::10]:
        assert Workbook(tmp_path).find(family.id).folder == family.folder
    (listed,) = (family for family in course() if family.id == RURAL)
    assert checks_hash(Workbook(tmp_path).find(RURAL)) == checks_hash(listed)


def test_a_lesson_is_still_found_by_its_other_names(tmp_path):
    names = [name for family in course() for name in (family.record, *family.former_ids) if name]
    assert names
    for name in names:
        found = Workbook(tmp_path).find(name)
        assert name in (found.record, *found.former_ids)


@pytest.mark.parametrize("name", ["undeliverable_mail", "Undeliverable-Mail", "*", "..", "a" * 300])
def test_what_only_resembles_a_folder_is_no_lesson(tmp_path, name):
    with pytest.raises(InputError, match="There is no lesson"):
        Workbook(tmp_path).find(name)
