"""The recommended path, which no file lists: it is what the lessons' own `path` keys add up to."""

from itertools import groupby
from statistics import mean

from failuremap.course.index import course
from failuremap.course.spoilers import shown_in
from failuremap.model.skills import SKILLS

PATH = [family for family in course() if family.path]


def test_the_path_opens_the_course_and_has_one_order():
    assert list(course()[: len(PATH)]) == PATH and PATH[0].opens_course
    assert len({family.path for family in PATH}) == len(PATH)


def test_it_is_about_thirty_lessons_from_every_track():
    assert 27 <= len(PATH) <= 33
    assert {family.track for family in PATH} == {family.track for family in course()}


def test_a_project_comes_within_the_first_six():
    assert "projects" in [family.track for family in PATH[:6]]


def test_real_libraries_come_early_and_often():
    assert any(family.origin for family in PATH[:8])
    assert sum(bool(family.origin) for family in PATH) >= 12


def test_the_last_three_give_a_report_and_nothing_else():
    for family in PATH[-3:]:
        assert family.steps[:2] == ("report", "repair") and not (family.hints or family.primer)


def test_no_fix_has_been_shown_before():
    spoiled = {family.id: shown_in(family, PATH[:place]) for place, family in enumerate(PATH)}
    assert {name: other.id for name, other in spoiled.items() if other} == {}


def test_each_skill_is_taught_and_only_then_needed_unannounced():
    taught, needed = set(), set()
    for family in PATH:
        taught |= set(family.teaches)
        assert set(family.skills) <= taught, family.id
        needed |= set(family.skills) - set(family.teaches)
    assert needed == set(SKILLS)


def test_the_search_gets_harder():
    third = len(PATH) // 3
    parts = PATH[:third], PATH[third:-third], PATH[-third:]
    first, middle, last = (mean(family.difficulty for family in part) for part in parts)
    assert first < middle < last
    for place, family in enumerate(PATH):
        assert family.difficulty >= max(other.difficulty for other in PATH[: place + 1]) - 1
    with_files = [sum(bool(family.files) for family in part) for part in parts]
    assert with_files[0] < with_files[-1]


def test_extra_practice_stands_track_by_track():
    tracks = [track for track, _ in groupby(family.track for family in course()[len(PATH) :])]
    assert len(tracks) == len(set(tracks))
