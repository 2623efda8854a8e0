"""Repairs that make one text of a path, or use text to mean "absent", in each contract of paths."""

import pytest

from failuremap.awkward import ENCLOSED, MARKERS, SEPARATORS
from failuremap.core.values import same
from tests.support import PATHS, answered_inputs, assert_gives_a_wrong_value

FLATTEN = """
def flat(value, at=""):
    yield at, value
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from flat(inner, at + MARK + key)

def find(value, path, default=None):
    return dict(flat(value)).get("".join(MARK + key for key in path), default)
"""
JOINING = {
    "field_path": FLATTEN + "solve = lambda query: [find(row, query[1]) for row in query[0]]",
    "path_with_default": FLATTEN + "solve = find",
    "json_pointer": """
def solve(document, pointer):
    keys = [token.replace("~1", "/").replace("~0", "~") for token in pointer.split("/")[1:]]
    while keys and isinstance(document, (dict, list)):
        if isinstance(document, list):
            document = {str(place): item for place, item in enumerate(document)}
        count = next((n for n in range(1, len(keys) + 1) if MARK.join(keys[:n]) in document), 1)
        document, keys = document.get(MARK.join(keys[:count])), keys[count:]
    return None if keys else document
""",
    "dependency_order": """
def solve(needs, target):
    order = []
    def install(name, trail):
        if MARK + name + MARK in trail:
            return False
        if name not in order:
            if not all(install(other, trail + name + MARK) for other in needs.get(name, [])):
                return False
            order.append(name)
        return True
    return order if install(target, MARK) else "cycle"
""",
}


@pytest.mark.parametrize("contract", JOINING)
def test_no_separator_makes_a_path_safe_to_join(contract):
    # Only inputs that hold the separator count, or another fault could hide a gap.
    answered = [(repr(args), args, answer) for args, answer in answered_inputs(contract)]
    for mark in SEPARATORS:
        names, joined = {"MARK": mark}, repr(f"a{mark}b")
        exec(JOINING[contract], names)
        assert any(
            joined in text and not same(names["solve"](*args), answer)
            for text, args, answer in answered
        ), mark


def test_the_judge_rejects_rows_flattened_with_slashes():
    assert_gives_a_wrong_value(PATHS, "MARK = '/'\n" + JOINING["field_path"])


@pytest.mark.parametrize(
    "contract", ["field_path", "json_pointer", "lru_cache", "path_with_default"]
)
def test_every_marker_is_part_of_some_answer(contract):
    answers = repr([answer for _, answer in answered_inputs(contract)])
    assert [marker for marker in MARKERS if repr(marker) not in answers] == []


@pytest.mark.parametrize("contract", [*JOINING, "lru_cache"])
def test_keys_come_in_every_kind_of_quotes_and_brackets(contract):
    inputs = repr([args for args, _ in answered_inputs(contract)])
    assert [key for key in ENCLOSED if repr(key) not in inputs] == []
