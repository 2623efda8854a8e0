import re

import pytest

from tests.content.library_lesson import LibraryLesson
from tests.support import assert_accepted


def numbers(version):
    epoch, _, release = version.rpartition("!")
    return [int(epoch or 0), *map(int, release.split("."))]


class TestNoMatchingVersion(LibraryLesson):
    lesson, file = "no-matching-version", "packaging/specifiers.py"
    smallest = [
        (402, 0, "            if prospective.epoch != Version(spec[:-2]).epoch: return False"),
        (
            401,
            1,
            "            normalized_prospective = prospective.base_version + '.0' * len(spec)",
        ),
    ]
    another_style = [
        (
            400,
            23,
            """\
            wanted = Version(spec.removesuffix(".*"))
            pairs = zip(wanted.release, itertools.chain(prospective.release, itertools.repeat(0)))
            return wanted.epoch == prospective.epoch and all(a == b for a, b in pairs)""",
        )
    ]
    special_case = [
        (400, 0, "            if str(prospective) == '2!1.0.0':\n                return True")
    ]
    mistakes = [
        ("return False", "pass"),
        ("len(spec)", "len(spec) * (prospective.epoch < 10)"),
        ("len(spec)", "min(len(spec), 3)"),
    ]
    outside = [("==10000!1.*", "1"), ("~=1", "1")]

    def oracle(self, requirement, version):
        sign, wanted, star = re.fullmatch(r"(..)(.*?)(\.\*)?", requirement).groups()
        wanted, have = numbers(wanted), (numbers(version) + [0] * 6)[:6]
        padded = (wanted + [0] * 6)[:6]
        if star:
            return (have[: len(wanted)] == wanted) == (sign == "==")
        if sign == "~=":
            return have >= padded and have[: len(wanted) - 1] == wanted[:-1]
        return have == padded if sign == "==" else have >= padded

    @pytest.mark.slow
    def test_mending_the_padding_alone_passes(self):
        padding = """\
    for found, parts in ((left_split, left), (right_split, right)):
        found.append([*itertools.takewhile(lambda part: part.replace("!", "").isdigit(), parts)])"""
        assert_accepted(self.lesson, self.repaired([(664, 2, padding)]))
