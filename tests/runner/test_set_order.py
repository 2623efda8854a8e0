"""The stand-in for other hash seeds changes the order of sets, and nothing else."""

import builtins

import pytest

from failuremap.browser.runner.set_order import compiler_for
from failuremap.driving import operations


@pytest.fixture
def results(monkeypatch):
    monkeypatch.setattr(builtins, "__set_order__", None, raising=False)

    def under_each_seed(source):
        found = set()
        for seed in range(1, 30):
            names = {"letters": set("abcd"), "operations": operations}
            exec(compiler_for(seed)(source, "cell"), names)
            found.add(repr(names["x"]))
        return found

    return under_each_seed


@pytest.mark.parametrize(
    "source",
    [
        "for x in letters: pass",
        "x = [one for one in letters]",
        "x, *rest = letters",
        "x = [*letters]",
        "x = letters.pop(), len(letters)",
        "x = next(iter(letters))",
        "x = ''.join(frozenset(letters))",
        "x = max(letters, key=len)",
        "x = sorted(letters, key=len)",
        "x = dict.fromkeys(letters)",
        "x = [*zip('wxyz', letters)]",
        "x = []; x.extend(letters - {'a'})",
    ],
)
def test_reliance_on_order_shows(results, source):
    assert len(results(source)) > 1


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("x = sorted(letters)", [*"abcd"]),
        ("x = list({3, 1, 2})", [1, 2, 3]),
        ("x = max(letters, {'a'}, key=len) is letters", True),
        ("x = sorted(letters.pop() for _ in range(4)), letters", ([*"abcd"], set())),
        ("def join(s): s.clear()\njoin(letters); x = letters", set()),
        ("x = dict(function=1, self=2)", {"function": 1, "self": 2}),
        ("x = {'a': 1}.pop('a'), [1, 2].pop()", (1, 2)),
        ("with operations(9):\n    for x in range(99):\n        for _ in letters: pass", 98),
    ],
)
def test_other_code_gives_what_it_gave(results, source, value):
    assert results(source) == {repr(value)}
