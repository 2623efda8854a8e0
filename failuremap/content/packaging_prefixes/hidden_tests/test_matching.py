"""Versions of every form that PEP 440 allows, against the rules of that document."""

from itertools import combinations, product

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, Specifier, SpecifierSet
from packaging.utils import canonicalize_version
from packaging.version import InvalidVersion, Version

RELEASES = [(1,), (1, 0), (1, 4), (1, 40), (1, 4, 0), (1, 4, 0, 0, 0, 0, 3)]
SUFFIXES = ["", "rc2", ".post1", ".dev3", "b1.post2.dev3+1.0"]


def written(epoch, release):
    return f"{epoch}!" * bool(epoch) + ".".join(map(str, release))


def begins_with(release, prefix):
    return (*release, *[0] * len(prefix))[: len(prefix)] == prefix


def allows(requirement, version):
    return SpecifierSet(requirement).contains(version, prereleases=True)


@pytest.mark.parametrize(
    ("requirement", "version", "matches"),
    [
        ("==1.4.*", "1.4.2.post1", True),
        ("==1.4.*", "1.4rc1", True),
        ("==1.4.*", "1.4.dev0", True),
        ("==1.4.*", "1.4.2+local.5", True),
        ("~=1.4.post1", "1.5", True),
        ("==1.04.*", "01.4.2", True),
        ("==v1.4.*", "V1.4.2-RC1", True),
        ("== 1.4.*", " 1.4.2-3 ", True),
        ("==0!1.4.*", "1.4.2", True),
        ("==1.4.*", "0!1.4.2", True),
        ("~=0!1.4", "1.9", True),
        ("==1.4", "1.4.0.0+local", True),
        ("==1.4+local", "1.4.0+other", False),
        ("==1.4", "1.4.post1", False),
        ("==1.4+local", "1.4.0+LOCAL", True),
        ("!=1.4", "1.4.0", False),
        ("==2!1.4", "2!1.4.0.0", True),
        ("==02!1.*", "2!1.4", True),
        ("==1!1.*", "11!1.4", False),
        ("==1.*", "1!1", False),
        ("==2.1.*", "2!1", False),
        ("==0.*", "0", True),
        ("==0.0.*", "0.dev1", True),
        ("==10.*", "1.0", False),
        ("==1.4.1.*", "1.4+1", False),
        ("==1.4.1.*", "1.4-1", False),
        ("==20240101120000.*", "20240101120000.5", True),
        ("~=1.4.5a4", "1.4.6", True),
        ("~=1.4.5a4", "1.5", False),
        ("~=1.4.5.a4", "1.4.6", True),
        ("~=1.4-1", "1.9", True),
        ("~=01.04", "1.9+local", True),
        ("===1.4", "1.4.0", False),
        ("<1.4", "1.4rc1", False),
        (">1.4", "1.4.post1", False),
        ("<=1.4", "1.4+local", True),
        (">=1.0,!=1.4.*,<2", "1.4.0", False),
        (">=1.0,!=1.4.*,<2", "1.5", True),
    ],
)
def test_other_spellings_and_operators(requirement, version, matches):
    assert allows(requirement, version) is matches


def test_a_prerelease_is_taken_only_if_nothing_else_fits():
    assert "1.4.2a1" not in SpecifierSet("==1.4.*")
    assert list(Specifier("==1.4.*").filter(["1.3", "1.4.2a1"])) == ["1.4.2a1"]
    assert list(Specifier("==1.4.*").filter(["1.4.1", "1.4.2a1"])) == ["1.4.1"]


def test_requirements_and_markers_match_alike():
    assert "2!1.0.0" in Requirement("name==2!1.0.*").specifier
    assert Marker("python_full_version == '3.0.*'").evaluate({"python_full_version": "3.0.0"})


def test_a_specifier_keeps_its_identity():
    assert Specifier("==1.4") == Specifier("==1.4.0")
    assert hash(Specifier(">=2!1.0")) == hash(Specifier(">=2!1"))
    assert Specifier("==1.*") != Specifier("==1.0.*")
    assert str(SpecifierSet("==2!1.0.*")) == "==2!1.0.*"
    for text in (">=1.*", "~=1", "==1.0a1.*", "==1.*.2"):
        pytest.raises(InvalidSpecifier, Specifier, text)


def test_versions_keep_their_order_and_their_form():
    rising = [
        "1.0.dev1",
        "1.0a1",
        "1.0rc1",
        "1.0",
        "1.0+a",
        "1.0+1",
        "1.0.post1",
        "1.0.1",
        "1.10",
        "2",
        "1!0.1",
    ]
    assert all(Version(low) < Version(high) for low, high in combinations(rising, 2))
    assert [str(Version(text)) for text in rising] == rising
    version = Version("2!1.0.0rc1+x")
    assert (version.public, version.base_version) == ("2!1.0.0rc1", "2!1.0.0")
    assert (version.epoch, version.release) == (2, (1, 0, 0))
    assert canonicalize_version("2!1.0.0") == "2!1"
    assert len({Version("1"), Version("1.0"), Version("0!1.0.0")}) == 1


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_wildcard_looks_at_the_epoch_and_the_numbers_alone(suffix):
    for (ours, theirs), release, prefix in product([(0, 0), (2, 2), (0, 1)], RELEASES, RELEASES):
        if ours and suffix[:1].isalpha() and not any(release[1:]):
            continue  # Splitting "2!1rc2" is a fault of its own.
        version, start = written(ours, release) + suffix, written(theirs, prefix)
        matches = ours == theirs and begins_with(release, prefix)
        assert allows(f"=={start}.*", version) == matches, (version, start)
        assert allows(f"!={start}.*", version) != matches, (version, start)


@pytest.mark.parametrize("suffix", ["", "rc2", ".post1", ".dev3"])
def test_a_compatible_release_leaves_off_the_last_number(suffix):
    for epoch, release, least, ending in product([0, 2], RELEASES, RELEASES[1:], ["", ".post2"]):
        version, start = written(epoch, release) + ending, written(epoch, least) + suffix
        matches = Version(version) >= Version(start) and begins_with(release, least[:-1])
        assert allows(f"~={start}", version) == matches, (version, start)


def test_filtering_gives_back_what_it_was_given():
    class Release(Version):
        pass

    offered = ["v1.4", Release("1.4.0+x"), Version("1.5"), "1.04.2", "2!1.4"]
    for wanted in (Specifier("==1.4.*"), SpecifierSet("~=1.4.0")):
        assert list(map(id, wanted.filter(offered))) == [id(offered[at]) for at in (0, 1, 3)]
    assert (str(offered[1]), offered[1].release) == ("1.4.0+x", (1, 4, 0))


def test_one_question_leaves_no_trace_in_the_next():
    version, wanted = Version("2!1"), Specifier("==2!1.0.0.*")
    for _ in range(2):
        assert version in wanted and "2!1.0.1" not in wanted and "1.0.0" not in wanted
    assert (str(version), version.release, wanted.version) == ("2!1", (1,), "2!1.0.0.*")


def test_the_canonical_form_drops_zeros_unless_told_not_to():
    assert canonicalize_version("0!1.0.0RC1+X") == "1rc1+x"
    assert canonicalize_version(Version("2!1.10.0"), strip_trailing_zero=False) == "2!1.10.0"
    assert canonicalize_version("not a version") == "not a version"
    assert Specifier("~=1.4") != Specifier("~=1.4.0")


def test_what_is_not_a_version_is_refused():
    for text in ("", "one", "1!", "1.4.*", "1!2!3"):
        pytest.raises(InvalidVersion, Specifier("==1.4.*").contains, text)
