import glom
import pytest

from failuremap.values import same
from tests.support import PATHS, answered_inputs, assert_accepted, bench_of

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


def test_reference_agrees_with_glom():
    for ((rows, path),), answer in answered_inputs("field_path"):
        steps = glom.Path(*(glom.T[key] for key in path))
        assert same(answer, [glom.glom(row, steps, default=None) for row in rows]), (rows, path)


@pytest.mark.parametrize("source", [RECURSIVE, FORGIVENESS], ids=["recursive", "try-except"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(PATHS, source)


@pytest.mark.parametrize("mark", ["|", "/", ":", "::", "->", "\0", "\x1f", "\n", "~"])
def test_another_separator_is_no_repair(mark):
    bench = bench_of(PATHS)
    steps = f"in {mark!r}.join(path).split({mark!r}) if path else []:"
    assert not bench.judge(bench.family.programs["fixed"].replace("in path:", steps)).passed
