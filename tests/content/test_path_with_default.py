import json

import glom
import pytest

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "setting-springs-back"

RECURSIVE = """
def solve(data, path, default):
    if not path:
        return data
    if type(data) is not dict or path[0] not in data:
        return default
    return solve(data[path[0]], path[1:], default)
"""
FORGIVENESS = """
from functools import reduce
from operator import getitem

def solve(data, path, default):
    try:
        return reduce(getitem, path, data)
    except (KeyError, TypeError):
        return default
"""
WALKS_INTO_THE_DEFAULT = """
def solve(data, path, default):
    for key in path:
        data = data.get(key, default) if isinstance(data, dict) else default
    return data
"""
TEXT_AS_MARKER = """
def solve(data, path, default):
    for key in path:
        data = data.get(key, "MISSING") if isinstance(data, dict) else "MISSING"
    return default if data == "MISSING" else data
"""
USES_UP_THE_PATH = RECURSIVE.replace("data[path[0]], path[1:]", "data[path.pop(0)], path")
MISTAKES = {
    "depth limit": ("path[1:]", "path[1:64]"),
    "stops at a value like the default": ("if not path:", "if not path or data == default:"),
    "the default if it is equal": (
        "return data\n",
        "return default if data == default else data\n",
    ),
    "blank text as absent": ("return data\n", "return default if data == ' ' else data\n"),
    "trimmed keys": ("path[1:]", "[key.rstrip() for key in path[1:]]"),
}


def test_reference_agrees_with_glom():
    for (data, path, default), answer in answered_inputs("path_with_default"):
        steps = glom.Path(*(glom.T[key] for key in path))
        assert same(answer, glom.glom(data, steps, default=default)), (data, path, default)


@pytest.mark.parametrize("source", [RECURSIVE, FORGIVENESS], ids=["recursive", "try-except"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize(
    "source",
    [WALKS_INTO_THE_DEFAULT, TEXT_AS_MARKER, USES_UP_THE_PATH],
    ids=["walks into the default", "text as marker", "uses up the path"],
)
def test_subtly_wrong_solutions_fail(source):
    assert_gives_a_wrong_value(LESSON, source)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_small_mistakes_fail(mistake):
    assert_gives_a_wrong_value(LESSON, RECURSIVE.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize("marker", ["__missing__", "<NOT_FOUND>", "__SENTINEL__", "\0", -999])
def test_no_marker_that_data_can_hold_passes(marker):
    assert_gives_a_wrong_value(LESSON, TEXT_AS_MARKER.replace('"MISSING"', repr(marker)))


@pytest.mark.parametrize(
    ("path", "default"), [(["a"] * 91, 0), (["a"], json.loads("[" * 91 + "]" * 91))]
)
def test_inputs_just_past_a_bound_are_refused(path, default):
    assert "at most" in judge_of(LESSON).objection(({}, path, default))
