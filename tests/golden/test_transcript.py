"""Every lesson still goes as `course.json` records."""

import json

import pytest

from tests.golden.transcript import RECORDED, lessons, transcript

COURSE = json.loads(RECORDED.read_bytes())
ONE_OF_EACH_TRACK = {lesson["track"]: name for name, lesson in COURSE.items()}.values()


def test_every_lesson_is_recorded():
    assert COURSE.keys() == lessons().keys()
    verdicts = {(one["attempt"]["status"], one["fixed"]["status"]) for one in COURSE.values()}
    assert verdicts == {("failed", "passed")}


@pytest.mark.parametrize(
    "name",
    [
        name if name in ONE_OF_EACH_TRACK else pytest.param(name, marks=pytest.mark.slow)
        for name in COURSE
    ],
)
def test_the_lesson_goes_as_recorded(name, tmp_path):
    assert transcript(name, tmp_path) == COURSE[name]
