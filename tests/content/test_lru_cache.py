import pytest
from cachetools import LRUCache

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "cache-never-full"

CLOCK = """
def solve(steps, capacity):
    values, used, hits = {}, {}, 0
    for now, (action, key, *value) in enumerate(steps):
        if action == "set":
            values[key] = value[0]
        if key in values:
            used[key] = now
            hits += action == "get"
        if len(values) > capacity:
            del values[min(values, key=used.get)]
    return {"hits": hits, "cache": values}
"""
NEWEST_FIRST = """
def solve(steps, capacity):
    entries, hits = [], 0
    for step in steps:
        others = [entry for entry in entries if entry[0] != step[1]]
        if step[0] == "set":
            entries = ([step[1:]] + others)[:capacity]
        elif len(others) < len(entries):
            hits += 1
            entries.sort(key=lambda entry: entry[0] != step[1])
    return {"hits": hits, "cache": dict(entries)}
"""
WRONG = {
    "setting an equal value is no use": CLOCK.replace(
        'if action == "set":',
        'if action == "set":\n            if key in values and values[key] is value[0]: continue',
    ),
    "a hit moves up one place only": NEWEST_FIRST.replace(
        "entries.sort(key=lambda entry: entry[0] != step[1])",
        "at = [entry[0] for entry in entries].index(step[1]); "
        "entries.insert(max(at - 1, 0), entries.pop(at))",
    ),
    "keys ignore case": NEWEST_FIRST.replace(
        "if entry[0] != step[1]", "if entry[0].lower() != step[1].lower()"
    ),
    "keys are stripped": CLOCK.replace("key in values:", "key.strip() in values:").replace(
        "values[key] = value[0]", "values[key] = value[0]; used[key] = now"
    ),
    "a number stands for a miss": CLOCK.replace('== "get"', '== "get" and values[key] != -999'),
}
WRONG_WHEN_LARGE = {
    "a word stands for a miss": CLOCK.replace('== "get"', '== "get" and values[key] != "MISSING"'),
    "the size is compared with is": CLOCK.replace(
        "len(values) > capacity", "len(values) - 1 is capacity"
    ),
    "there is room for 1,024 at most": CLOCK.replace("> capacity", "> min(capacity, 1024)"),
    "the clock wraps at 256": CLOCK.replace("= now", "= now % 256"),
    "long keys are cut": CLOCK.replace(
        "        if action ==", "        key = key[:250]\n        if action =="
    ),
}


def test_reference_agrees_with_cachetools():
    for (steps, capacity), answer in answered_inputs("lru_cache"):
        cache, hits, miss = LRUCache(capacity), 0, object()
        for action, key, *value in steps:
            if action == "set":
                cache[key] = value[0]
            else:
                hits += cache.get(key, miss) is not miss
        assert same(answer, {"hits": hits, "cache": dict(cache)}), (steps, capacity)


@pytest.mark.parametrize("source", [CLOCK, NEWEST_FIRST], ids=["clock", "newest first"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("fault", WRONG)
def test_subtly_wrong_solutions_fail(fault):
    assert_gives_a_wrong_value(LESSON, WRONG[fault])


@pytest.mark.parametrize("fault", WRONG_WHEN_LARGE)
def test_solutions_that_suit_only_small_inputs_are_exposed(fault):
    assert_gives_a_wrong_value(LESSON, WRONG_WHEN_LARGE[fault])


@pytest.mark.parametrize(
    "args",
    [
        ([], 10**6 + 1),
        ([["get", "a"]] * 2501, 1),
        ([["get", "a" * 1001]], 1),
        ([["set", "a", "v" * 1001]], 1),
        ([["set", "a", -(10**30)]], 1),
    ],
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
