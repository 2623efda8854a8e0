"""Patterns with stars, against a small model of Git's rules."""

import random
import re
from fnmatch import fnmatchcase
from itertools import product
from pathlib import PurePosixPath

import pytest
from pathspec import GitIgnoreSpec, PathSpec
from pathspec.patterns import GitWildMatchPattern

NAMES = ["a", "ab", ".b"]
PATHS = ["/".join(parts) for size in (1, 2, 3) for parts in product(NAMES, repeat=size)]
PATHS += ["a/a/ab/.b/a", "*", "a/*", "é ü/名.txt", "x.py", "a/x.py", "a/ "]


def plain(lines):
    return PathSpec.from_lines("gitwildmatch", lines)


BOTH = pytest.mark.parametrize("make", [plain, GitIgnoreSpec.from_lines], ids=["plain", "git"])


def starts_with(parts, globs):
    if not globs:
        return True
    if globs[0] == "**":
        return any(starts_with(parts[n:], globs[1:]) for n in range(len(parts)))
    return bool(parts) and fnmatchcase(parts[0], globs[0]) and starts_with(parts[1:], globs[1:])


def git_matches(pattern, path):
    globs = pattern.strip("/").split("/")
    if "/" not in pattern.rstrip("/"):
        globs.insert(0, "**")
    if pattern.endswith("/") or globs[-1] == "**":
        globs.append("*")
    return starts_with(path.split("/"), globs)


def misjudged(make, patterns):
    specs = {pattern: make([pattern]) for pattern in patterns}
    pairs = product(patterns, PATHS)
    return [(one, p) for one, p in pairs if specs[one].match_file(p) != git_matches(one, p)][:5]


@BOTH
def test_a_lone_star_matches_every_path(make):
    for line in ["*", "*\n", "*\r\n", "*  "]:
        assert list(make([line]).match_files(PATHS)) == PATHS
    for path in ["a/", "a/b/", "/a", "./a", "a\nb", PurePosixPath("a/b")]:
        assert make(["*"]).match_file(path), path


@BOTH
def test_a_star_after_two_stars_matches_every_path(make):
    assert misjudged(make, ["**/*", "/**/*", "**/**/*"]) == []


@BOTH
def test_a_star_at_the_root_matches_what_is_inside_folders_too(make):
    assert misjudged(make, ["/*"]) == []


@BOTH
def test_a_final_star_matches_all_that_is_below_the_folder(make):
    starts = ["a", "/a", "a/ab", "**/a", "a/**", "*", "/*", "*/*", "**/*", "a*", "a/*", "*/a"]
    assert misjudged(make, [f"{start}/*" for start in starts]) == []


@BOTH
def test_a_star_in_the_middle_stands_for_one_folder(make):
    assert misjudged(make, ["*/a", "/*/a", "a/*/ab", "*/*/a", "**/*/a", "*/**/a", "a/*/**"]) == []


@BOTH
def test_other_patterns_match_as_before(make):
    patterns = ["a", "/a", "a/", "*/", "/*/", "a/*/", "a*", "/a*", "*b", "a/a*", "*.py", "/*.py"]
    assert misjudged(make, [*patterns, "?", "[ab]", "a/**", "**/ab", "a/**/.b", "a/**/"]) == []


def test_two_stars_alone_still_match_every_path():
    assert list(plain(["**"]).match_files(PATHS)) == PATHS


@BOTH
def test_an_escaped_star_or_a_comment_is_no_wildcard(make):
    assert list(make(["\\*"]).match_files(PATHS)) == ["*", "a/*"]
    assert list(make(["#*", "", "/"]).match_files(PATHS)) == []


@BOTH
@pytest.mark.parametrize("star", ["*", "**/*"])
def test_later_lines_overrule_a_star_and_are_overruled_by_it(make, star):
    files = ["x.py", "y.txt", ".gitignore"]
    assert list(make([star, "!.gitignore"]).match_files(files)) == ["x.py", "y.txt"]
    assert list(make(["!.gitignore", star]).match_files(files)) == files
    assert list(make(["*.py", f"!{star}"]).match_files(PATHS)) == []
    assert list(make([f"!{star}", "*.py"]).match_files(PATHS)) == ["x.py", "a/x.py"]
    assert list(make([f"!{star}"]).match_files(PATHS)) == []


@pytest.mark.parametrize("star", ["*", "**/*"])
def test_keeping_a_folder_does_not_keep_files_that_a_star_ignores(star):
    files = ["x.py", "y.txt", "src/x.py", "src/y.txt", "src/deep/y.txt"]
    spec = GitIgnoreSpec.from_lines([star, "!*/", "!*.py"])
    assert list(spec.match_files(files)) == ["y.txt", "src/y.txt", "src/deep/y.txt"]
    assert list(GitIgnoreSpec.from_lines([star, "!src/"]).match_files(files)) == files


@BOTH
def test_everything_but_one_folder_can_be_ignored(make):
    files = ["y.txt", "src/x.py", "src/deep/x.py", "docs/y.txt", "docs/src/x.py"]
    for keep in ["!/src", "!/src/"]:
        found = make(["/*", keep]).match_files(files)
        assert list(found) == ["y.txt", "docs/y.txt", "docs/src/x.py"]


def test_keeping_a_folder_does_not_keep_files_ignored_by_name():
    spec = GitIgnoreSpec.from_lines(["*.log", "!build/", "!docs"])
    files = ["build/x.log", "docs/x.log", "build/x.py"]
    assert list(spec.match_files(files)) == files[:2]


def test_a_single_pattern_works_with_text_and_with_bytes():
    for pattern in ["*", "**/*", "/*", "a/*", "*/*"]:
        for path in ["a/b", "a/b/", "a/b/c"]:
            assert GitWildMatchPattern(pattern).match_file(path)
            assert GitWildMatchPattern(f"!{pattern}").match_file(path)
            assert re.match(GitWildMatchPattern.pattern_to_regex(pattern)[0], path)
            assert GitWildMatchPattern(pattern.encode()).match_file(path.encode())
        assert GitWildMatchPattern(pattern).include is True
        assert GitWildMatchPattern(f"!{pattern}").include is False


@BOTH
def test_a_star_finds_every_file_in_a_tree(make, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "top.txt").touch()
    (tmp_path / "sub" / ".low").touch()
    found = {name.replace("\\", "/") for name in make(["*"]).match_tree_files(tmp_path)}
    assert found == {"top.txt", "sub/.low"}


@BOTH
def test_a_final_star_needs_a_name_to_stand_for(make):
    paths = ["logs", "logs/", "logs/a", "logs/old/", "logs/old/deep/", "logs2/a"]
    for line in ["logs/*", "/logs/*", "**/logs/*", "logs/**/*", "lo?s/*"]:
        assert list(make([line]).match_files(paths)) == paths[2:5], line


def test_a_final_star_matches_a_folders_own_files_by_name():
    files = ["logs/a.txt", "logs/old/a.txt"]
    for star in ["logs/*", "/logs/*", "**/logs/*", "*/*"]:
        for lines in [star, "!logs/"], [star, "!logs"]:
            assert GitIgnoreSpec.from_lines(lines).match_file("logs/a.txt"), lines
        for lines, ignored in [
            ([star, "!logs/old/"], files[:1]),
            ([star, "!logs/a.txt"], files[1:]),
            (["*.txt", f"!{star}"], files[1:]),
        ]:
            assert list(GitIgnoreSpec.from_lines(lines).match_files(files)) == ignored, lines
    assert GitIgnoreSpec.from_lines(["logs/**/*", "!old/"]).match_file("logs/old/a.txt")


@BOTH
def test_what_stands_before_a_final_star_is_still_a_pattern(make):
    paths = ["a.b/c", "axb/c", "a+/c", "aa/c", "*/c", "a/*", "a/c"]
    for line, ignored in [
        ("a.b/*", ["a.b/c"]),
        ("a+/*", ["a+/c"]),
        ("a[a+]/*", ["a+/c", "aa/c"]),
        ("\\*/*", ["*/c"]),
        ("a/\\*", ["a/*"]),
    ]:
        assert list(make([line]).match_files(paths)) == ignored, line


def test_repeated_stars_match_as_before():
    assert misjudged(plain, ["**/**", "/**", "a/**/**", "a/**/**/*", "**/a/**/*", "**/*/"]) == []


@BOTH
def test_a_folder_that_a_star_matches_can_be_taken_back(make):
    for star, keep in product(["*", "**/*", "/*"], ["!*/", "!src/", "!/src", "!s*", "!*"]):
        assert not make([star, keep]).match_file("src/"), (star, keep)
        assert make([keep, star]).match_file("src/"), (keep, star)
    for star, keep in product(["*", "src/*", "*/*"], ["!*/", "!old/", "!src/old"]):
        assert not make([star, keep]).match_file("src/old/"), (star, keep)


def test_in_any_mix_of_lines_the_last_that_matches_decides():
    pick = random.Random(1)
    patterns = ["*", "/*", "**/*", "a/*", "*/*", "a/**/*", "*/a", "*/", "a", "a/", "a*", "a/**"]
    matched = {one: {path for path in PATHS if git_matches(one, path)} for one in patterns}
    for _ in range(60):
        lines, ignored = [], set()
        for one in pick.choices(patterns, k=4):
            sign = pick.choice(["", "!"])
            lines.append(sign + one)
            ignored = ignored - matched[one] if sign else ignored | matched[one]
        for spec in plain(iter(lines)), plain(lines[:2]) + plain(lines[2:]):
            assert set(spec.match_files(PATHS)) == ignored, lines


@BOTH
def test_specs_are_compared_and_refused_as_before(make):
    assert make(["*"]) == make(["*"]) != make(["!*"])
    assert len(make(["*", "!a/*"])) == 2
    for line in ["!", "*\\", "a\\/*"]:
        pytest.raises(ValueError, make, [line])
