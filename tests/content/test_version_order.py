import pytest
import semver

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "update-never-offered"

PAIRWISE = r"""
import re

def sign(x, y):
    return (x > y) - (x < y)

def solve(a, b):
    pattern = r"(\d+)\.(\d+)\.(\d+)(?:-([^+]+))?"
    (*x, s), (*y, t) = re.match(pattern, a).groups(), re.match(pattern, b).groups()
    if x != y:
        return sign([*map(int, x)], [*map(int, y)])
    if not s or not t:
        return sign(not s, not t)
    for p, q in zip(s.split("."), t.split(".")):
        if p.isdigit() and q.isdigit():
            p, q = int(p), int(q)
        elif p.isdigit() or q.isdigit():
            return -1 if p.isdigit() else 1
        if p != q:
            return sign(p, q)
    return sign(s.count("."), t.count("."))
"""
FLAT_TEXT = """
def rank(version):
    core, *tag = version.split("+")[0].split("-", 1)
    parts = core.split(".") + (tag[0].split(".") if tag else ["~"])
    return [(0, len(p), p) if p.isdigit() else (1, 0, p) for p in parts]

def solve(a, b):
    return 0 if rank(a) == rank(b) else 1 if rank(a) > rank(b) else -1
"""
MISTAKES = {
    "floats": ("int(p), int(q)", "float(p), float(q)"),
    "padding-one-short": ("int(p), int(q)", "p.zfill(39), q.zfill(39)"),
    "minus-sign": (".isdigit()", ".removeprefix('-').isdigit()"),
    "longer-text-wins": ("return sign(p, q)", "return sign((len(str(p)), p), (len(str(q)), q))"),
    "packed-core": (
        "sign([*map(int, x)], [*map(int, y)])",
        "sign(*(int(u) * 10**60 + int(v) * 10**30 + int(w) for u, v, w in (x, y)))",
    ),
    "a-last-zero-is-padding": (
        's.count("."), t.count(".")',
        '*(u.removesuffix(".0").count(".") for u in (s, t))',
    ),
}
SLIPS_WHEN_LARGE = {
    "only-100-fields": ('s.split("."), t', 's.split(".")[:100], t'),
    "fields-cut-short": ("return sign(p, q)", "return sign(p, q) if len(str(p)) < 256 else 0"),
    "no-tag-is-many-z": (
        "    if not s or not t:\n        return sign(not s, not t)",
        '    s, t = s or "z" * 100, t or "z" * 100',
    ),
}


def test_reference_agrees_with_semver(monkeypatch):
    # Some releases refuse a version of over 255 characters, a limit that the standard lacks.
    monkeypatch.setattr(semver.Version, "MAX_LENGTH", 1_000, raising=False)
    for (a, b), answer in answered_inputs("version_order"):
        assert same(answer, semver.Version.parse(a).compare(b)), (a, b)


@pytest.mark.parametrize("source", [PAIRWISE, FLAT_TEXT], ids=["pairwise", "flat-text"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, PAIRWISE.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize("fault", SLIPS_WHEN_LARGE)
def test_solutions_that_suit_only_small_inputs_are_exposed(fault):
    assert_gives_a_wrong_value(LESSON, PAIRWISE.replace(*SLIPS_WHEN_LARGE[fault]))


@pytest.mark.parametrize("written", ["1.0.{}", "1.0.0-{}", "1.0.0-rc.{}+linux"])
def test_only_numbers_beyond_the_contracts_limit_are_refused(written):
    judge = judge_of(LESSON)
    assert not judge.objection(("1.0.0", written.format("9" * 40)))
    assert "40 digits" in judge.objection(("1.0.0", written.format("9" * 41)))


@pytest.mark.parametrize("version", ["1.2", "v1.2.3", "01.2.3", "1.2.3-01", "1.2.3-", "1.2.3\n", 1])
def test_malformed_versions_are_refused(version):
    assert judge_of(LESSON).objection(("1.0.0", version))
