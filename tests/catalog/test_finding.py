"""Opening one lesson of the course does not wait for the others."""

import pytest

from failuremap.catalog.course import course
from failuremap.catalog.fingerprint import fingerprint
from failuremap.errors import InputError
from failuremap.library import Library
from tests.support import RURAL


def test_an_id_is_found_without_reading_the_course(tmp_path, monkeypatch):
    monkeypatch.setattr("failuremap.library.course", lambda: pytest.fail("It was all read."))
    for family in course()[::10]:
        assert Library(tmp_path).find(family.id).folder == family.folder
    (listed,) = (family for family in course() if family.id == RURAL)
    assert fingerprint(Library(tmp_path).find(RURAL)) == fingerprint(listed)


def test_a_lesson_is_still_found_by_its_other_names(tmp_path):
    names = [name for family in course() for name in (family.record, *family.former_ids) if name]
    assert names
    for name in names:
        found = Library(tmp_path).find(name)
        assert name in (found.record, *found.former_ids)


@pytest.mark.parametrize("name", ["undeliverable_mail", "Undeliverable-Mail", "*", "..", "a" * 300])
def test_what_only_resembles_a_folder_is_no_lesson(tmp_path, name):
    with pytest.raises(InputError, match="There is no lesson"):
        Library(tmp_path).find(name)
