import json

import jsonpointer
import pytest

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "listed-but-not-found"

ONE_PASS = """
import re

def solve(document, pointer):
    for token in re.findall("/([^/]*)", pointer):
        key = re.sub("~[01]", lambda found: "~/"[int(found[0][1])], token)
        if isinstance(document, dict) and key in document:
            document = document[key]
        elif isinstance(document, list) and re.fullmatch("0|[1-9][0-9]*", key):
            document = document[int(key)] if int(key) < len(document) else None
        else:
            return None
    return document
"""
EVERY_POINTER = """
def parts(value, pointer):
    yield pointer, value
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            token = str(key).translate({ord("~"): "~0", ord("/"): "~1"})
            yield from parts(inner, pointer + "/" + token)

def solve(document, pointer):
    return dict(parts(document, "")).get(pointer)
"""
RIGHT = {"one pass": ONE_PASS, "every pointer": EVERY_POINTER}
DECODE = 're.sub("~[01]", lambda found: "~/"[int(found[0][1])], token)'
MISTAKES = {
    "a placeholder that a key may hold": (
        DECODE,
        'token.replace("~0", "|").replace("~1", "/").replace("|", "~")',
    ),
    "the raw token first": (DECODE, f"token if token in str(document) else {DECODE}"),
    "empty tokens skipped": ("[^/]*", "[^/]+"),
    "leading zeros in a position": ("0|[1-9][0-9]*", "[0-9]+"),
    "one digit in a position": ("0|[1-9][0-9]*", "[0-9]"),
    "text has parts": ("(document, list)", "(document, (list, str))"),
    "a line end after a position": ('fullmatch("0|[1-9][0-9]*"', 'match("^(0|[1-9][0-9]*)$"'),
    "any digit": ('"0|[1-9][0-9]*"', r'r"(?!0.)\d+"'),
    "any digit after the first": ('"0|[1-9][0-9]*"', r'r"0|[1-9]\d*"'),
    "three digits in a position": ("[0-9]*", "[0-9]{0,2}"),
    "text as marker": (
        "    return document\n",
        "    return None if document == '<missing>' else document\n",
    ),
    "minus zero": ("0|[1-9]", "-?0|[1-9]"),
    "a control character as placeholder": (
        DECODE,
        r'token.replace("~0", "\2").replace("~1", "/").replace("\2", "~")',
    ),
    "sixteen escapes at most": (", token)", ", token, count=16)"),
    "a token ends with its line": ("[^/]*", r"[^/\n]*"),
    "a trimmed pointer": (", pointer):\n        key", ", pointer.strip()):\n        key"),
    "depth limit": (", pointer):\n        key", ", pointer)[:32]:\n        key"),
}


def test_reference_agrees_with_jsonpointer():
    for (document, pointer), answer in answered_inputs("json_pointer"):
        found = jsonpointer.resolve_pointer(document, pointer, None)
        # The library has a marker for "-", the place after a list's end, where nothing is stored.
        expected = None if isinstance(found, jsonpointer.EndOfList) else found
        assert same(answer, expected), (document, pointer)


@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_in_other_styles_pass(style):
    assert_accepted(LESSON, RIGHT[style])


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, ONE_PASS.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize(
    "args",
    [
        ({}, "/" * 91),
        ({}, "/" + "a" * 2_000),
        ([0] * 10_001, ""),
        (json.loads("[" * 91 + "]" * 91), ""),
    ],
)
def test_inputs_just_past_a_bound_are_refused(args):
    assert "at most" in judge_of(LESSON).objection(args)
