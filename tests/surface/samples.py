"""Lessons, a record and a notebook as users of release 0.1.0 wrote them.

The tests in this folder reach failuremap only through what docs/reference.md lists. A change that
needs one of them edited breaks someone's code.
"""

import json

from nbformat import v4, writes

BOXES, MEDIAN = "one-box-short", "odd-middle-score"

FIXED = """\
def boxes(items, size):
    return (items + size - 1) // size


def solve(items, size):
    count = boxes(items, size)
    return count
"""
BROKEN = FIXED.replace("(items + size - 1) // size", "items // size")
ATTEMPT = FIXED.replace("(items + size - 1) // size", "items // size + 1")
RIGHT = "def solve(items, size):\n    return -(-items // size)\n"
RAISES = "def solve(items, size):\n    print('looking')\n    raise KeyError(size)\n"

PROSE = """\
## Report

The answer is sometimes off.

## Primer

`//` divides whole numbers.

## Why the patch tempts

It cures the reported case.

## Principle

Test on both sides of an edge.

## Elsewhere

Pages are counted in the same way.
"""

FAMILY = """\
format = 1
title = "An answer is off"
kind = "{kind}"
difficulty = 1
minutes = 5
example = "{example}"
predict = "{predict}"
patch_note = "This cures it."
cause = "The cause in words."
attempt_fault = "The attempt's fault in words."
repair = "The repair in words."
hints = ["First hint.", "Second hint.", "Third hint."]
spoilers = ["rounds down"]

[[broken]]
old = "{old}"
new = "{broken}"

[[attempt]]
old = "{old}"
new = "{attempt}"
"""

LESSON_FILES = {
    "packing/contract.toml": (
        'format = 1\ntitle = "Packing"\ncategory = "Parcels"\nlimitations = "Items are alike."\n'
    ),
    "packing/contract.md": "Return how many boxes hold `items` items, at `size` to a box.\n",
    "packing/reference.py": FIXED,
    "packing/checks.py": """\
VARIANTS = [
    [("full boxes", 10 * full, 10, full), ("one over", 10 * full + 1, 10, full + 1)]
    for full in range(1, 6)
]
""",
    "packing/inputs.py": """\
def generate(rng):
    return rng.randrange(500), rng.randrange(1, 13)


def validate(items, size):
    if type(items) is type(size) is int and items >= 0 and size >= 1:
        return None
    return "Give whole numbers: 0 or more items, and a size of 1 or more."
""",
    "packing/picture.py": """\
from failuremap.picture import Cell, Grid


def draw(items, size):
    return Grid([[Cell(f"{items} items", "blue", True, 2)]], "The load to pack.")
""",
    "packing/one_box_short/lesson.md": PROSE,
    "packing/one_box_short/family.toml": FAMILY.format(
        kind="boundary",
        example="one over",
        predict="full boxes",
        old="(items + size - 1) // size",
        broken="items // size",
        attempt="items // size + 1",
    ),
    "scores/contract.toml": (
        'format = 1\ntitle = "Medians"\ncategory = "Marks"\nlimitations = "Whole scores only."\n'
        "keeps_input = true\n"
    ),
    "scores/contract.md": "Return the upper median of `scores`, and leave the list as it is.\n",
    "scores/reference.py": "def solve(scores):\n    return sorted(scores)[len(scores) // 2]\n",
    "scores/checks.py": 'VARIANTS = [[("one score", [n], n)] for n in range(5)]\n',
    "scores/inputs.py": """\
def generate(rng):
    return ([rng.randrange(100) for _ in range(rng.randrange(1, 8))],)


def validate(scores):
    if type(scores) is list and scores and all(type(score) is int for score in scores):
        return None
    return "Give a list of one or more whole numbers."
""",
    "scores/odd_middle_score/checks.py": """\
VARIANTS = [[("shuffled", [n, 9, 7], 7), ("in order", [n, 7, 9], 7)] for n in range(5)]
""",
    "scores/odd_middle_score/lesson.md": PROSE,
    "scores/odd_middle_score/family.toml": FAMILY.format(
        kind="hidden assumption",
        example="shuffled",
        predict="in order",
        old="sorted(scores)",
        broken="scores",
        attempt="scores[::-1]",
    ),
}

# It has no `solve`, so the learner edits the whole script.
SCRIPT = """\
import json
area = 3 {} 4
row = dict(check="area", actual=area, expected=12, passed=area == 12)
print(json.dumps(dict(observations=[row], passed=row["passed"])))
raise SystemExit(0 if row["passed"] else 1)
"""
RECORD = {
    "id": "area-1",
    "family": "area",
    "category": "Geometry",
    "implementations": {
        role: {"source": SCRIPT.format(sign)}
        for role, sign in (("broken", "+"), ("attempt", "**"), ("fixed", "*"))
    },
}
AREA = "record-geometry-4a91ee5f0106"  # The lesson that `import` makes of it.


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_record(folder):
    return write(folder / "record.json", json.dumps(RECORD))


def notebook(repair, lesson=BOXES):
    """The code cells that the release gave a lesson, with `repair` typed in."""
    sources = {
        "open": f'from failuremap import open_lesson\n\nlesson = open_lesson("{lesson}")',
        "show-report": "lesson.show.report()",
        "show-predict": "lesson.show.predict()",
        "show-break": "lesson.show.break_it()",
        "show-trace": "lesson.show.trace()",
        "show-review": "lesson.show.review()",
        "repair": repair,
        "show-repair": "lesson.show.check()",
        "show-guard": "cases = [\n    # (items, size, right result),\n]\nlesson.show.guard(cases)",
        "show-compare": "lesson.show.compare()",
        "show-debrief": "lesson.show.debrief()",
    }
    cells = {name: v4.new_code_cell(source, id=name) for name, source in sources.items()}
    cells["repair"].metadata.update(tags=["repair"], failuremap={"lesson": lesson})
    stamp = {"format": 1, "lesson": lesson, "cells": "0" * 16, "edition": "0" * 16}
    return v4.new_notebook(cells=list(cells.values()), metadata={"failuremap": stamp})


def write_notebook(folder, repair, lesson=BOXES):
    return write(folder / f"{lesson}.ipynb", writes(notebook(repair, lesson)))


def assert_attributes(thing, **types):
    for name, kind in types.items():
        assert isinstance(getattr(thing, name), kind), name


def assert_keys(row, **types):
    for name, kind in types.items():
        assert isinstance(row[name], kind), name
