from graphlib import CycleError, TopologicalSorter

import pytest

from failuremap.model import Limits
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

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
MISTAKES = {
    "alphabetical": ("needs.get(path[-1], [])", "sorted(needs.get(path[-1], []))"),
    "excuses-needing-itself": ("not in done]", "not in done + path[-1:]]"),
    "depth-limit": ("waiting[0] in path", "waiting[0] in path or len(path) > 50"),
    "path-as-text": ("waiting[0] in path", "f'/{waiting[0]}/' in '/'.join(['', *path, ''])"),
    "ignores-case": ("not in done]", "not in done and name.lower() not in done]"),
    "trims-names": ("needs.get(path[-1], [])", "needs.get(path[-1].strip(), [])"),
    "cycle-as-a-marker": ("return done", "return 'cycle' if 'cycle' in done else done"),
}
EVERY_ROUTE = """
def visit(needs, name, above, order):
    below = needs.get(name, [])
    if name in above or not all(visit(needs, other, {*above, name}, order) for other in below):
        return False
    order[name] = None
    return True

def solve(needs, target):
    order = {}
    return list(order) if visit(needs, target, set(), order) else "cycle"
"""
REMEMBERING = EVERY_ROUTE.replace(
    "    if name in a", "    if name in order:\n        return True\n    if name in a"
)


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


@pytest.mark.parametrize(
    "source",
    [OWN_STACK, NO_SHARED_STATE, REMEMBERING],
    ids=["stack", "functional", "two-frames-a-level"],
)
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


def test_the_other_repair_that_the_debrief_names_passes():
    judge = judge_of(LESSON)
    broken = judge.family.programs["broken"]
    verdict = judge.verdict(broken.replace("in started:", "in started and name not in order:"))
    assert verdict.passed, verdict.reason


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, OWN_STACK.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize("needs", [["a"], {"a": "b"}, {"a": [1]}, {"a": [""]}, {"a": ["b", "b"]}])
def test_malformed_needs_are_refused(needs):
    assert judge_of(LESSON).objection((needs, "a"))


def test_walking_every_route_runs_out_of_time():
    verdict = judge_of(LESSON).verdict(EVERY_ROUTE, Limits(seconds=0.5))
    assert verdict.counterexample.outcome.fault.kind == "timeout"
    assert len(verdict.counterexample.check.args[0]) >= 60


def test_needs_just_past_a_bound_are_refused():
    chain = {str(n): [str(n + 1)] for n in range(200)}
    objection = judge_of(LESSON).objection
    assert objection((chain, "1")) is None
    assert "200 packages deep" in objection((chain, "0"))
    assert "1,000 packages" in objection(({"a": [str(n) for n in range(1_000)]}, "a"))


def test_an_input_installs_as_many_packages_as_the_contract_allows():
    assert max(len(answer) for _, answer in answered_inputs("dependency_order")) == 1_000
