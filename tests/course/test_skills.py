import shutil

import pytest

from failuremap.authoring import scaffold
from failuremap.core.errors import InputError
from failuremap.course.load import load_families


def sample_with(tmp_path, keys):
    shutil.copytree(scaffold.SAMPLE, tmp_path / "ordinals")
    file = tmp_path / "ordinals" / "lesson" / "family.toml"
    file.write_text(keys + "\n" + file.read_text("utf-8"), "utf-8")
    return load_families(tmp_path)[0]


def test_steps_teach_their_skills_and_a_lesson_is_extra_practice(tmp_path):
    family = sample_with(tmp_path, "")
    assert (family.skills, family.teaches, family.path) == (("locate",), ("locate",), None)


def test_a_skill_is_unannounced_unless_it_is_taught(tmp_path):
    family = sample_with(tmp_path, 'path = 7\nskills = ["state"]\nteaches = ["traceback"]')
    assert family.skills == ("traceback", "locate", "state")
    assert (family.teaches, family.path) == (("traceback", "locate"), 7)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('skills = ["bisecting"]', "'bisecting' is not one of reduce, traceback"),
        ('path = "3"', "`path` must be a number"),
        ("path = nan", "`path`"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, keys, told):
    with pytest.raises(InputError, match=told):
        sample_with(tmp_path, keys)
