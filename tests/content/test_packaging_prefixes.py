import re

from tests.content.library_lesson import LibraryLesson


def numbers(version):
    epoch, _, release = version.rpartition("!")
    return [int(epoch or 0), *map(int, release.split("."))]


class TestNoMatchingVersion(LibraryLesson):
    lesson, file = "no-matching-version", "packaging/specifiers.py"
    smallest = [
        (402, 0, "            normalized_prospective += '.0' * spec.count('.')"),
        (402, 0, "            if prospective.epoch != Version(spec[:-2]).epoch: return False"),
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
        ("spec.count('.')", "spec.count('.') * (prospective.epoch < 10)"),
        ("spec.count('.')", "min(spec.count('.'), 3)"),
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
