from urllib.parse import parse_qsl

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "ticket-not-recognised"

PATTERN = """
import re
from urllib.parse import unquote_plus

def solve(query):
    found = re.findall("(?=[^&])([^&=]*)=?([^&]*)", query)
    return [[unquote_plus(key), unquote_plus(value)] for key, value in found]
"""
ONE_PASS = """
def solve(query):
    pairs, pair, side, begun = [], [b"", b""], 0, False
    characters = iter(query + "&")
    for character in characters:
        if character == "&":
            if begun:
                pairs.append([part.decode("utf-8") for part in pair])
            pair, side = [b"", b""], 0
        elif character == "=" and side == 0:
            side = 1
        elif character == "%":
            pair[side] += bytes.fromhex(next(characters) + next(characters))
        else:
            pair[side] += b" " if character == "+" else character.encode()
        begun = character != "&"
    return pairs
"""
MISTAKES = {
    "drops-a-bare-equals": ("in found]", "in found if key or value]"),
    "drops-repeated-pairs": ("in found]", "in dict.fromkeys(found)]"),
    "strips-a-question-mark": (", query)", ", query.lstrip('?'))"),
    "fixes-html-ampersands": (", query)", ", query.replace('&amp;', '&'))"),
    "a-thousand-pairs": ("in found]", "in found[:1_000]]"),
    "drops-a-byte-order-mark": ("plus(key)", "plus(key, 'utf-8-sig')"),
    "trims-line-ends": ("plus(value)", r"plus(value).rstrip('\n')"),
    "unifies-line-ends": ("plus(value)", r"plus(value).replace('\r\n', '\n')"),
    "drops-replacement-marks": ("plus(value)", r"plus(value).replace('\ufffd', '')"),
    "unwraps-quotes": ("plus(value)", """plus(re.sub('^"(.+)"$', r'\\1', value))"""),
    "unwraps-escaped-quotes": ("plus(value)", r"plus(re.sub('^%22(.+)%22$', r'\1', value))"),
    "a-placeholder": ("plus(value)", r"plus(value.replace('%2B', '\2')).replace('\2', '+')"),
}


def test_reference_agrees_with_parse_qsl():
    for (query,), answer in answered_inputs("query_string"):
        assert answer == [list(pair) for pair in parse_qsl(query, keep_blank_values=True)], query


@pytest.mark.parametrize("source", [PATTERN, ONE_PASS], ids=["pattern", "one-pass"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, PATTERN.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize("query", ["q=a b", "q=é", "q=1#top", "q=100%", "q=%2", "q=%C3", None])
def test_malformed_queries_are_refused(query):
    assert judge_of(LESSON).objection((query,))


def test_a_query_just_past_the_bound_is_refused():
    assert "at most" in judge_of(LESSON).objection(("a" * 10_001,))
