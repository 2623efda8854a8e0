"""Versions in sets and dictionaries, and everything else that shows a version's parts."""

import copy
import pickle
from itertools import permutations, product

import pytest
from semver import VersionInfo

NUMBERS = [(0, 0, 0), (1, 4, 0), (1, 0, 4), (4, 1, 0), (1, 4, 10), (14, 0, 0)]
PRERELEASES = [None, "0", "rc.1", "rc.2", "RC.1", "rc-1", "7"]
BUILDS = [None, "0", "7", "007", "rc.1", "linux-arm.2", "1.4.0"]


def text(numbers, prerelease, build):
    ending = (f"-{prerelease}" if prerelease else "") + (f"+{build}" if build else "")
    return ".".join(map(str, numbers)) + ending


class Tagged(VersionInfo):
    """A subclass that writes itself in its own way."""

    def __str__(self):
        return f"{self.build}/v{self.major}"


def ways_to_make(numbers, prerelease, build):
    made = VersionInfo(*numbers, prerelease, build)
    yield made
    yield VersionInfo.parse(text(numbers, prerelease, build))
    yield VersionInfo.parse(text(numbers, prerelease, build).encode())
    yield VersionInfo(*map(str, numbers), prerelease=prerelease, build=build)
    yield VersionInfo(9, build="old").replace(**made.to_dict())
    yield made.bump_build()
    yield copy.deepcopy(made)
    yield pickle.loads(pickle.dumps(made))


def test_equal_versions_find_each_other_in_a_set():
    for numbers, prerelease, build in product(NUMBERS[:2], PRERELEASES, BUILDS):
        held = VersionInfo(*numbers, prerelease, "first")
        for other in ways_to_make(numbers, prerelease, build):
            assert other == held
            assert other in {held}, f"{other} is not found beside {held}"


def test_a_dictionary_has_one_entry_for_each_distinct_version():
    seen = {}
    for build, prerelease, numbers in product(BUILDS, PRERELEASES, NUMBERS):
        seen.setdefault(VersionInfo(*numbers, prerelease, build), []).append(build)
    assert len(seen) == len(NUMBERS) * len(PRERELEASES)
    assert all(builds == BUILDS for builds in seen.values())


@pytest.mark.parametrize("build", ["", 0, 12, "a+b", "b\u00e9ta", "x" * 500], ids=range(6))
def test_any_build_that_the_constructor_takes_is_found(build):
    for prerelease in (None, "rc.1", 3):
        assert VersionInfo(1, 2, 3, prerelease, build) in {VersionInfo(1, 2, 3, prerelease)}


def test_equal_versions_of_a_subclass_find_each_other():
    assert len({Tagged(1, 2, 3, "rc.1", build) for build in BUILDS}) == 1
    assert len({Tagged(1, minor) for minor in range(5)}) == 5


def test_a_subclass_may_have_a_constructor_of_its_own():
    class Artifact(VersionInfo):
        def __init__(self, name):
            self.project, _, rest = name.partition(" ")
            super().__init__(*VersionInfo.parse(rest))

    assert len({Artifact(f"shop 1.4.0-rc.1+{build}") for build in "abc"}) == 1


def test_versions_of_any_size_can_share_a_set_with_other_keys():
    versions = [VersionInfo(*numbers) for numbers in product([0, 1, 10**30], repeat=3)]
    assert len({*versions, *range(200), None, "latest"}) == 27 + 202


def test_only_the_numbers_and_the_prerelease_decide_a_comparison():
    parts = list(product(NUMBERS[:2], PRERELEASES[:5], BUILDS[:3]))
    for one, other in product(parts, parts):
        left, right = VersionInfo(*one[0], *one[1:]), VersionInfo(*other[0], *other[1:])
        is_same = one[:2] == other[:2]
        assert (left == right, left != right) == (is_same, not is_same), (left, right)
        assert (left.compare(right) == 0) == is_same, (left, right)


def test_versions_keep_their_order():
    rising = ["1.0.0-2+z", "1.0.0-10+y", "1.0.0-a", "1.0.0-a.1+x", "1.0.0+w", "1.0.1", "1.10.0+a"]
    assert list(map(str, sorted(map(VersionInfo.parse, reversed(rising))))) == rising


def test_a_version_still_compares_with_text_tuples_and_dictionaries():
    version = VersionInfo(1, 4, 0, build="a")
    for same in ("1.4.0+b", b"1.4.0", (1, 4), [1, 4, 0, None, "c"], {"major": 1, "minor": 4}):
        assert version == same
    with pytest.raises(TypeError):
        version.compare(1.4)


def test_a_version_keeps_all_its_parts_after_use_as_a_key():
    for numbers, prerelease, build in product(NUMBERS[:2], PRERELEASES, BUILDS):
        version = VersionInfo.parse(text(numbers, prerelease, build))
        assert hash(version) == hash(version)
        parts = (*numbers, prerelease, build)
        assert version.to_tuple() == tuple(version) == tuple(version.to_dict().values()) == parts
        assert (version.prerelease, version.build) == (prerelease, build)
        assert str(version) == text(numbers, prerelease, build)
        assert f"build={build!r}" in repr(version)
        assert not build or version[4] == build
        assert not hasattr(version, "__dict__"), "a version should stay small and read-only"


def test_a_changed_copy_is_found_under_its_new_value():
    version = VersionInfo(1, 2, 3, "rc.1", "a")
    hash(version)
    assert version.replace(minor=5) in {VersionInfo(1, 5, 3, "rc.1")}
    assert version.bump_prerelease() in {VersionInfo(1, 2, 3, "rc.2", "b")}
    assert version.finalize_version() in {VersionInfo(1, 2, 3, None, "b")}


CROWDS = {
    "releases": [(*numbers, None) for numbers in product(range(8), repeat=3)],
    "nightlies": [(1, 4, 0, f"dev.{number}") for number in range(100)],
    "branches": [(1, 4, 0, f"topic-{number}.1") for number in range(100)],
    "candidates": [(1, minor, 0, "rc.1") for minor in range(100)],
    "majors": [(number, 1, 1, None, "a") for number in range(100)],
    "minors": [(1, number, 1, None, "a") for number in range(100)],
    "patches": [(1, 1, number, None, "a") for number in range(100)],
    "counters": [(1, 4, 0, number) for number in range(100)],
    "anagrams": [(1, 4, 0, ".".join(order)) for order in permutations("abcde")],
    "spellings": [(1, 4, 0, "".join(word)) for word in product("aA", "bB", "cC", "dD", "eE")],
    "long names": [(1, 4, 0, "a.b." * 20 + f"{number}.z") for number in range(100)],
    "dates": [(1, 0, 20240000 + 1024 * number, None) for number in range(100)],
}


@pytest.mark.parametrize("crowd", CROWDS)
def test_a_set_of_similar_versions_needs_few_comparisons(crowd):
    compared = []

    class Counted(VersionInfo):
        def __eq__(self, other):
            compared.append(other)
            return super().__eq__(other)

        __hash__ = VersionInfo.__hash__

    assert len({Counted(*parts) for parts in CROWDS[crowd]}) == len(CROWDS[crowd])
    assert len(compared) < len(CROWDS[crowd])


def test_a_subclass_that_compares_with_plain_versions_is_found_among_them():
    class Release(VersionInfo):
        def compare(self, other):
            return super().compare(tuple(other))

    for build in BUILDS:
        assert Release(1, 4, 0, "rc.1", build) in {VersionInfo(1, 4, 0, "rc.1")}


@pytest.mark.filterwarnings("error")
def test_any_prerelease_that_the_constructor_takes_can_be_a_key():
    for prerelease in (0, 3, "", "rc 1", "a..b", "a+b", "b\u00e9ta", "\u00b2"):
        one, other = VersionInfo(1, 2, 3, prerelease, "a"), VersionInfo(1, 2, 3, str(prerelease))
        assert one in {other}, prerelease


def test_a_version_that_was_pickled_by_another_process_is_found(monkeypatch):
    version, usual = VersionInfo(1, 4, 0, "rc.1", "a"), hash
    saved = pickle.dumps({version})
    with monkeypatch.context() as patch:
        # Each Python process has its own hashes for strings.
        patch.setattr("builtins.hash", lambda value: usual(("another process", value)))
        is_found = VersionInfo(1, 4, 0, "rc.1", "b") in pickle.loads(saved)
    assert is_found


def test_neither_of_two_builds_is_the_newer():
    for one, other in product(BUILDS, repeat=2):
        left, right = VersionInfo(1, build=one), VersionInfo(1, build=other)
        assert (left < right, left <= right, left >= right, left > right) == (0, 1, 1, 0)


def test_a_version_that_was_pickled_before_the_repair_is_found():
    saved = (
        b"csemver\nVersionInfo\n)\x81(N(dV_major\nI1\nsV_minor\nI4\nsV_patch\nI0\ns"
        b"V_prerelease\nVrc.1\nsV_build\nVa\nstb."
    )
    assert pickle.loads(saved) in {VersionInfo(1, 4, 0, "rc.1", "b")}
