from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, bench_of

LESSON = "phantom-cycle"

OWN_STACK = """
def solve(needs, target):
    done, path = [], [target]
    while path:
        waiting = [name for name in needs.get(path[-1], []) if name not in done]
        if not waiting:
            done.append(path.pop())
        elif waiting[0] in path:
            return "cycle"
        else:
            path.append(waiting[0])
    return done
"""
NO_SHARED_STATE = """
def plan(needs, name, above, done):
    if name in above:
        raise LookupError(name)
    for other in needs.get(name, ()):
        if other not in done:
            done = plan(needs, other, {*above, name}, done)
    return [*done, name]

def solve(needs, target):
    try:
        return plan(needs, target, set(), [])
    except LookupError:
        return "cycle"
"""
SLIPS = {
    "alphabetical": ("needs.get(path[-1], [])", "sorted(needs.get(path[-1], []))"),
    "excuses-needing-itself": ("not in done]", "not in done + path[-1:]]"),
    "depth-limit": ("waiting[0] in path", "len(path) > 10"),
}


def reachable(needs, target):
    graph, queue = {}, [target]
    while queue:
        name = queue.pop()
        if name not in graph:
            graph[name] = needs.get(name, [])
            queue += graph[name]
    return graph


def test_graphlib_confirms_every_cycle_and_every_order():
    for (needs, target), answer in answered_inputs("dependency_order"):
        sorter = TopologicalSorter(reachable(needs, target))
        if answer == "cycle":
            with pytest.raises(CycleError):
                sorter.prepare()
            continue
        sorter.prepare()
        for name in answer:
            sorter.get_ready()
            sorter.done(name)  # Raises if the package is unknown, not yet ready or already done.
        assert not sorter.is_active(), (needs, target)


@pytest.mark.parametrize("source", [OWN_STACK, NO_SHARED_STATE], ids=["stack", "functional"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


def test_the_other_repair_that_the_debrief_names_passes():
    bench = bench_of(LESSON)
    broken = bench.family.programs["broken"]
    verdict = bench.judge(broken.replace("in started:", "in started and name not in order:"))
    assert verdict.passed, verdict.reason


@pytest.mark.parametrize("slip", SLIPS)
def test_subtly_wrong_solutions_fail(slip):
    assert_gives_a_wrong_value(LESSON, OWN_STACK.replace(*SLIPS[slip]))


@pytest.mark.parametrize("needs", [["a"], {"a": "b"}, {"a": [1]}, {"a": [""]}, {"a": ["b", "b"]}])
def test_malformed_needs_are_refused(needs):
    assert bench_of(LESSON).objection((needs, "a"))
