import json

import glom
import pytest

from failuremap.core.values import same
from tests.support import (
    PATHS,
    answered_inputs,
    assert_accepted,
    assert_gives_a_wrong_value,
    failures_of,
    judge_of,
)

RECURSIVE = """
def get(value, path):
    if not path:
        return value
    return get(value.get(path[0]), path[1:]) if type(value) is dict else None

def solve(d):
    return [get(row, d[1]) for row in d[0]]
"""
FORGIVENESS = """
from functools import reduce
from operator import getitem

def solve(d):
    out = []
    for row in d[0]:
        try:
            out.append(reduce(getitem, d[1], row))
        except (KeyError, TypeError):
            out.append(None)
    return out
"""
MISTAKES = {
    "depth limit": ("get(row, d[1])", "get(row, d[1][:32])"),
    "row limit": ("in d[0]]", "in d[0][:1_000]]"),
    "trimmed segments": ("get(path[0])", "get(path[0], value.get(path[0].strip()))"),
    "either case": ("get(path[0])", "get(path[0], value.get(path[0].lower()))"),
    "an empty segment ends the path": ("if not path:", "if not path or not path[0]:"),
    "text as marker": ("return value\n", "return None if value == '__missing__' else value\n"),
    "an empty dictionary as absent": ("return value\n", "return None if value == {} else value\n"),
}


def test_reference_agrees_with_glom():
    for ((rows, path),), answer in answered_inputs("field_path"):
        steps = glom.Path(*(glom.T[key] for key in path))
        assert same(answer, [glom.glom(row, steps, default=None) for row in rows]), (rows, path)


@pytest.mark.parametrize("source", [RECURSIVE, FORGIVENESS], ids=["recursive", "try-except"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(PATHS, source)


@pytest.mark.parametrize(
    "mark", ["|", "/", ":", "::", "->", "\0", "\x1f", "\n", "~", "\2", "\uffff"]
)
def test_another_separator_is_no_repair(mark):
    judge = judge_of(PATHS)
    steps = f"in {mark!r}.join(path).split({mark!r}) if path else []:"
    assert failures_of(PATHS, judge.family.programs["fixed"].replace("in path:", steps))


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(PATHS, RECURSIVE.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize(
    "query",
    [
        [[{}] * 10_001, []],
        [[], ["a"] * 91],
        [[json.loads('{"a":' * 91 + "0" + "}" * 91)], []],
        [[{"a": float("inf")}], []],
    ],
)
def test_queries_outside_the_contract_are_refused(query):
    assert judge_of(PATHS).objection((query,))
