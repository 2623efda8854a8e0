from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from failuremap.core.errors import InputError
from failuremap.core.values import read_args, read_value, same, write_args
from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.mutants import edits_of
from failuremap.model import Program
from failuremap.runner.cases import call
from tests.support import CHESS, PATHS, RURAL, judge_of

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


def edited(lesson, old, new):
    source = judge_of(lesson).family.programs["fixed"]
    assert old in source
    return source.replace(old, new)


def wrapped(lesson, body):
    return (
        judge_of(lesson).family.programs["fixed"] + f"\nright = solve\ndef solve(x):\n    {body}\n"
    )


@pytest.mark.parametrize(
    ("lesson", "old", "new", "longest"),
    [
        (RURAL, '"RR", word[2:]', '"RR", word[2:][-2:]', 16),
        (PATHS, "in path:", "in path[:2]:", 50),
        (PATHS, "segment not in value", "not value.get(segment) and value.get(segment) != 0", 40),
        (CHESS, "in rivals):\n        return file", "in rivals[:2]):\n        return file", 130),
    ],
)
def test_repair_that_fools_the_fixtures_gets_a_small_counterexample(lesson, old, new, longest):
    judge, source = judge_of(lesson), edited(lesson, old, new)
    assert all(result.passed for result in judge.run(Program.of(source), judge.fixtures))
    verdict = judge.verdict(source)
    proof = verdict.counterexample
    assert not verdict.passed
    assert len(proof.check.call) <= longest
    assert judge.objection(proof.check.args) is None
    assert call(judge.family.programs["fixed"], proof.check.args).gives(proof.check.expected)
    assert not call(source, proof.check.args).gives(proof.check.expected)
    assert CaseJudge(judge.family).verdict(source) == verdict


def test_pass_says_how_much_was_tried():
    verdict = judge_of(RURAL).verdict(judge_of(RURAL).family.programs["fixed"])
    assert verdict.passed
    assert "2,000 generated" in verdict.reason
    assert "not proof" in verdict.reason


def test_attempt_is_recognised_by_behaviour_and_its_changes_are_told():
    judge = judge_of(PATHS)
    verdict = judge.verdict(judge.family.programs["attempt"].replace("value", "node"))
    assert verdict.resembles == "attempt"
    assert judge.family.attempt_fault in verdict.reason
    assert verdict.changes.fixed == ("empty path",)
    assert verdict.changes.still_failing == ("literal dotted field",)
    assert "nested homonym" in verdict.changes.newly_broken
    assert verdict.behaviour == judge.verdict(judge.family.programs["attempt"]).behaviour
    assert verdict.behaviour != judge.verdict(judge.family.programs["broken"]).behaviour


@pytest.mark.parametrize(
    "body",
    [
        "return [bool(v) if v in (0, 1) else v for v in right(x)]",
        "return [float(v) if type(v) is int else v for v in right(x)]",
        "return tuple(right(x))",
    ],
    ids=["True for 1", "1.0 for 1", "tuple for list"],
)
def test_types_count(body):
    assert not judge_of(PATHS).verdict(wrapped(PATHS, body)).passed


def test_prints_and_key_order_do_not_matter():
    body = (
        "import collections, sys; print(x); print(x, file=sys.stderr)\n"
        "    return [collections.OrderedDict((k, v[k]) for k in set(v)) if type(v) is dict else v\n"
        "            for v in right(x)]"
    )
    verdict = judge_of(PATHS).verdict(wrapped(PATHS, body))
    assert verdict.passed, verdict.reason
    assert verdict.printed.count("a.b") == 4


def test_changing_the_input_harms_nothing_and_fails_only_where_forbidden():
    judge, source = judge_of(PATHS), wrapped(PATHS, "answer = right(x); x.clear(); return answer")
    first = judge.verdict(source)
    assert first.passed
    assert "changes its input" in first.notes[0]
    assert judge.verdict(source) == first
    assert judge.checks(1)[0].args == ([[{"a.b": 1, "a": {"b": 2}}], ["a.b"]],)
    contract = replace(judge.family.contract, keeps_input=True)
    strict = CaseJudge(replace(judge.family, contract=contract))
    assert "changed its input" in strict.verdict(source).reason
    assert strict.verdict(judge.family.programs["fixed"]).passed


def test_state_between_calls_is_named():
    source = edited(RURAL, "    result = []\n", "").replace("line: str", "line, result=[]")
    verdict = judge_of(RURAL).verdict(source)
    assert not verdict.passed
    assert "earlier calls" in verdict.reason


def test_mutants_cover_each_sort_of_mistake():
    source = "def f(d, k, s):\n    if k in d and s > 1:\n        s += 2\n    return s[2:]\n"
    names = set(edits_of(source))
    assert {
        "f: s > 1 -> (s >= 1)",
        "f: 2 -> 3",
        "f: s[2:] -> s",
        "f: k in d and s > 1 -> k in d",
        "f: s += 2 -> pass",
        "f: k in d -> (bool(d.get(k)))",
    } <= names


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.lists(PLAIN, min_size=1, max_size=3).map(tuple))
def test_written_arguments_read_back(args):
    assert same(read_args(write_args(args)), args)


@pytest.mark.parametrize("text", ["", "[1,", "__import__('os')", "true", "(" * 500, "{[]: 1}"])
def test_unreadable_text_is_refused(text):
    with pytest.raises(InputError):
        read_value(text)
