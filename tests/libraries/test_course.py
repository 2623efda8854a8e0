"""The course's own lessons on real libraries."""

import html
import json
import re
from collections import Counter

import pytest

from failuremap.course.index import course
from failuremap.course.wheel_files import SourceTests, Unpacked
from failuremap.course.wheels import wheels_of
from failuremap.model.program_files import files_under
from tests.support import ROOT

LIBRARY = [family for family in course() if family.origin]

# Not counting white space. Anybody would write shorter lines, imports and a method's signature.
TELLING = 32
BLOCK = TELLING // 2
# A file that has nothing to do with a library may share so many lines with it.
BY_CHANCE = 2
_COMMON = re.compile(r"\s*((from \S+ )?import |def __|def \w+\(self)")


@pytest.fixture(scope="module")
def their_lines():
    """Wherever a telling line stands in a text, it covers a whole block. It is filed under each."""
    blocks = {}
    for one in wheels_of(LIBRARY):
        files = (
            SourceTests(one, (one,), ("test*.py",), "")
            if one.is_source
            else Unpacked((one,), (one,), {})
        )
        for line in {line for n in files if n.endswith(".py") for line in files[n].split("\n")}:
            bare = "".join(line.split())
            if len(bare) >= TELLING and len(set(bare)) > 8 and not _COMMON.match(line):
                for offset in range(BLOCK):
                    found = blocks.setdefault(bare[offset : offset + BLOCK], set())
                    found.add((one.project, bare, offset))
    return blocks


def quoted_in(text, their_lines):
    bare = "".join(text.split())
    return {
        (project, line)
        for at in range(0, len(bare), BLOCK)
        for project, line, offset in their_lines.get(bare[at : at + BLOCK], ())
        if bare.startswith(line, at - offset)
    }


def readable(value):
    """All the text of a notebook, with its HTML both as written and as shown."""
    if isinstance(value, dict):
        return "\n".join(map(readable, value.values()))
    if isinstance(value, list):
        return "".join(map(readable, value))
    return f"{value}{html.unescape(re.sub('<[^>]*>', '', str(value)))}"


def is_about(file, project):
    lessons = (family for family in LIBRARY if family.origin.project == project)
    return any(one.contract.folder.name in file or one.notebook in file for one in lessons)


def test_the_track_is_broad_and_has_the_maintainers_own_attempts():
    assert {family.track for family in LIBRARY} == {"libraries"}
    assert len(LIBRARY) >= 40
    assert len({family.origin.project for family in LIBRARY}) >= 20
    assert sum(bool(family.versions["attempt"].release) for family in LIBRARY) >= 6
    assert all(family.reports for family in LIBRARY)


@pytest.mark.slow
def test_no_line_of_a_library_stands_in_the_repository(their_lines):
    names = [path.name for path in ROOT.iterdir() if path.is_file()]
    names += [f"notebooks/{path.name}" for path in (ROOT / "notebooks").glob("*.ipynb")]
    for folder in ("failuremap", "tests", "docs", "benchmarks"):
        names += [f"{folder}/{name}" for name in files_under(ROOT / folder)]
    found = {}
    for name in set(names) - {"LICENSE"}:  # One library's header shares words with our licence.
        text = (ROOT / name).read_text(encoding="utf-8", errors="replace")
        text = readable(json.loads(text)) if name.endswith(".ipynb") else text
        lines = quoted_in(text, their_lines)
        for project, count in Counter(project for project, _ in lines).items():
            if count > BY_CHANCE or is_about(name, project):
                found[name] = sorted(line for theirs, line in lines if theirs == project)
    assert found == {}


def test_that_search_would_find_a_listing_in_a_notebook(their_lines):
    from failuremap.views.code import changes_to

    family = LIBRARY[0]
    shown = changes_to(family.starter, family.versions["fixed"].shown)
    assert quoted_in(readable({"outputs": [{"text/html": [str(shown)]}]}), their_lines)
