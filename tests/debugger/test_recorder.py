"""What a recording holds."""

import json
import logging
import marshal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from failuremap.debugger.api import text_of
from failuremap.debugger.recording import recorder
from failuremap.debugger.recording.recorder import Recorder
from failuremap.debugger.recording.replay import Replay
from tests.debugger.recorded import load, of_kind, record, transcript


def last_variables(source, *args):
    return transcript(record(source, *args)[0])[-1][3]


def test_steps_hold_the_variables_before_each_line():
    events, result = record("def solve(x):\n    y = [x]\n    del x\n    return y", 1)
    assert result == [1]
    assert transcript(events) == [
        (2, "line", None, {"x": "1"}),
        (3, "line", None, {"x": "1", "y": "[1]"}),
        (4, "line", None, {"y": "[1]"}),
        (4, "return", "[1]", {"y": "[1]"}),
    ]


def test_events_are_plain_data_even_for_odd_text():
    source = "def solve(text):\n    print(ascii(text))\n    raise ValueError(text)"
    events, _ = record(source, "\ud800é")
    assert marshal.loads(marshal.dumps(events)) == events
    carried = json.loads(json.dumps(events, ensure_ascii=False).encode())
    assert transcript(carried) == transcript(events)


def test_only_the_given_files_are_followed():
    files = {"a.py": "def solve():\n    return b() + c()", "pkg/b.py": "def b():\n    return 1"}
    names = load(files["a.py"], "a.py")
    names["b"], names["c"] = load(files["pkg/b.py"], "pkg/b.py")["b"], lambda: 2
    events = []
    with Recorder(files, events.extend):
        assert names["solve"]() == 3
    places = [(moment.file, moment.depth) for moment in Replay(events)]
    assert places == [("a.py", 1), ("pkg/b.py", 2), ("pkg/b.py", 2), ("a.py", 1)]


def test_two_names_for_one_object_share_its_number():
    events, _ = record("def solve():\n    a = []\n    b = a\n    c = []\n    b.append(1)")
    *_, last = Replay(events)
    assert last.scope["a"] == last.scope["b"] != last.scope["c"]
    assert transcript(events)[-1][3] == {"a": "[1]", "b": "[1]", "c": "[]"}


def test_an_object_keeps_its_number_between_calls_from_outside():
    source = (
        "class Box:\n    def __init__(self):\n        self.items = []\n"
        "    def add(self, item):\n        self.items.append(item)"
    )
    box_class, events = load(source)["Box"], []
    with Recorder({"main.py": source}, events.extend):
        box = box_class()
        for item in range(30):
            box.add(item)
    assert of_kind("object", events) == [(0, "object", "Box"), (1, "list", "list")]


def test_globals_class_data_and_nonlocals_are_followed():
    events, _ = record("""
        import math
        UNUSED, count = [1], 0
        class Cart:
            shared = []
        def solve():
            total = 0
            def add():
                global count
                nonlocal total
                count, total = count + 1, math.floor(2.5)
            add()
            Cart().shared.append(1)
        """)
    steps = transcript(events)
    assert steps[-1][3] == {
        "Cart": "class Cart(shared=[1])",
        "count": "1",
        "total": "2",
        "add": "<function add>",
    }
    # The outer call's variable changes at once, and not only when that call goes on.
    changes = [event for event in events if event[0] == "step" or event[2:] == ("total", "2")]
    assert [event[0] for event in changes[4:7]] == ["name", "name", "step"]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("(1,)", "(1,)"),
        ("set()", "set()"),
        ("frozenset([1])", "frozenset({1})"),
        ("collections.deque([1])", "deque([1])"),
        ("collections.Counter('aa')", "Counter({'a': 2})"),
        ("collections.namedtuple('P', 'x y')(1, 2)", "P(x=1, y=2)"),
        ("types.SimpleNamespace(_a=1)", "SimpleNamespace(_a=1)"),
        ("enum.Enum('Suit', 'CLUBS').CLUBS", "Suit.CLUBS"),
        ("decimal.Decimal('1.10')", "Decimal('1.10')"),
        ("datetime.datetime(2020, 1, 2)", "datetime.datetime(2020, 1, 2, 0, 0)"),
        ("ValueError('no')", "ValueError(args=('no',))"),
        ("10 ** 5000 + 7", "<int of 16,610 bits, ending 000000007>"),
        ("iter([1])", "<list_iterator>"),
        ("object()", "<object>"),
        ("io.StringIO('a')", "StringIO(…)"),
        ("type('Raw', (bytes,), {})(b'a')", "Raw(b'a')"),
        ("math", "<module math>"),
        ("int", "<class int>"),
    ],
)
def test_values_as_text(expression, text):
    imports = "import collections, datetime, decimal, enum, io, math, types"
    assert last_variables(f"{imports}\ndef solve():\n    x = {expression}") == {"x": text}


def test_slots_cycles_and_reordering():
    variables = last_variables("""
        from collections import OrderedDict
        class Node:
            __slots__ = ("next", "unset")
        class Cache(OrderedDict):
            pass
        def solve():
            node, cache = Node(), Cache(a=1, b=2)
            node.next, cache.room = node, 2
            cache.move_to_end("a")
        """)
    assert variables == {
        "node": "Node(next=Node(...))",
        "cache": "Cache({'b': 2, 'a': 1, .room: 2})",
    }


def test_long_values_keep_both_ends():
    variables = last_variables(
        "def solve(xs, s):\n    xs.append(-1)", [*range(999)], "a" * 999 + "z"
    )
    assert variables["xs"].startswith("[0, 1, ") and variables["xs"].endswith(", 998, -1]")
    assert ", 49, …, 990, " in variables["xs"]
    assert variables["s"].endswith("az' (length 1,000)")


EDITS = [
    "a.append(n)",
    "a.insert(0, [n])",
    "a.reverse()",
    "a[:2] = []",
    "a[-1:] = [True]",
    "a[-1:] = [1]",
    "d[n % 3] = a[:]",
    "d.pop(n % 3, 0)",
    "d['a'] = a",
    "a = [a, n]",
    "s ^= {n % 4}",
    "d = dict(reversed(d.items()))",
]


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(EDITS), max_size=25))
def test_replayed_values_equal_their_repr_at_every_step(edits):
    lines = [f"    n = {n}; {edit}; seen(a, d, s)" for n, edit in enumerate(edits)]
    seen = []
    source = "\n".join(["def solve(a, d, s, seen):", "    pass", *lines])
    events, _ = record(source, [], {}, set(), lambda *values: seen.append([*map(repr, values)]))
    assert [[step[3][name] for name in "ads"] for step in transcript(events)[2:]] == seen


@pytest.mark.parametrize(
    "edit",
    [
        "rows[3]['b'] = rows[3].pop('a')",
        "rows[3]['a'] = True",
        "lists[4].append(lists[3].pop())",
        "lists[3].insert(0, lists[4].pop())",
        "boxes[2].size += 1",
        "boxes[2].other = vars(boxes[2]).pop('size')",
        "boxes[2].__dict__ = {'other': 1}",
        "del boxes[2].size",
    ],
)
def test_a_change_in_data_that_had_long_been_still_is_seen_at_once(edit):
    source = f"""
        class Box:
            def __init__(self):
                self.size = 1
            def __repr__(self):
                return f"Box({{', '.join(f'{{k}}={{v}}' for k, v in vars(self).items())}})"
        def solve():
            rows, lists, boxes = zip(*[({{"a": 1}}, [1], Box()) for _ in range(6)])
            for _ in range(40):
                pass
            {edit}
            return rows, lists, boxes
        """
    events, result = record(source)
    variables = transcript(events)[-2][3]
    assert [variables[name] for name in ("rows", "lists", "boxes")] == list(map(repr, result))


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("xs.sort(key=same)", "[1, 2]"),
        ("xs.append(box.three)", "[2, 1, 3]"),
        ("same(xs.pop())", "[2]"),
        ("same(xs).pop()", "[2]"),
        ("xs[0] = same(5)", "[5, 1]"),
        ("xs += same([5])", "[2, 1, 5]"),
        ("drop = xs.pop; drop()", "[2]"),
        ("same = xs.remove; same(2)", "[1]"),
        ("ys = {'a': [xs]}\n    ys['a'][0].pop()", "[2]"),
        ("ys = [[]] * 60 + [xs] + [[]] * 60\n    ys[60].pop()", "[2]"),
        ("same.kept = xs\n    same.kept.pop()", "[2]"),
        ("drop = [xs.pop]\n    drop[0]()", "[2]"),
        ("box.outside", "[2, 1, 0]"),
        ("lazy = map(xs.remove, [2])\n    [_] = lazy", "[1]"),
        ("xs = collections.defaultdict(int)\n    xs['a']", "defaultdict({'a': 0})"),
    ],
)
def test_a_change_is_seen_at_the_next_line_however_it_is_made(statement, expected):
    class Outside:
        outside = property(lambda self: self.xs.append(0))

    source = (
        "import collections\ndef same(x):\n    return x\n"
        "def solve(base, xs, same=same):\n"
        "    box = type('Box', (base,), {'three': property(lambda _: 3)})(); box.xs = xs\n"
        "    for _ in range(60):  # Newer Pythons take no short cuts at first.\n        pass\n"
        f"    same(0)\n    {statement}\n    pass"
    )
    assert transcript(record(source, Outside, [2, 1])[0])[-2][3]["xs"] == expected


def test_frames_and_arrays_are_small_tables():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"n": range(5_000), "half": 0.5})
    source = (
        "def solve(df):\n    df.loc[1, 'n'] = 9\n    a = df.n.to_numpy()[:2].copy()\n    a.fill(7)"
    )
    replay = Replay(record(source, frame)[0])
    seen = [[list(replay.items[v]) for v in moment.scope.values()] for moment in replay]
    assert seen[0][0][:3] == ["5,000 rows × 2 columns", "\tn\thalf", "\tint64\tfloat64"]
    assert len(seen[0][0]) == 13
    assert (seen[0][0][4], seen[1][0][4]) == ("1\t1\t0.5", "1\t9\t0.5")
    assert (seen[2][1][3:], seen[3][1][3:]) == (["0\t0", "1\t9"], ["0\t7", "1\t7"])


@pytest.mark.parametrize(
    ("expression", "cells"),
    [
        ("pd.DataFrame(columns=['a', 'b']).columns", ["'a'", "'b'"]),
        ("pd.MultiIndex.from_tuples([('a', 1)])", ["('a', 1)"]),
        ("pd.Categorical(['x', 'y'])", ["'x'", "'y'"]),
        ("pd.array([1, None], dtype='Int64')", ["1", "<NA>"]),
        ("np.ma.array([1, 2], mask=[0, 1])", ["1", "--"]),
        ("np.array(['2020-01-02'], 'datetime64[ns]')", ["2020-01-02T00:00:00.000000000"]),
        ("np.array([5], 'timedelta64[ns]')", ["5 nanoseconds"]),
        ("np.array([(1, 2.5)], 'i4,f8')", ["(1, 2.5)"]),
        ("np.arange(4).reshape(2, 2, 1)", ["0", "1"]),
    ],
)
def test_arrays_of_every_kind_show_their_contents(expression, cells):
    events, _ = record(f"import numpy as np, pandas as pd\ndef solve():\n    return {expression}")
    *_, last = replay = Replay(events)
    assert [row.partition("\t")[2] for row in replay.items[last.value][3:]] == cells


@pytest.mark.parametrize(
    "statement",
    [
        "open('no-such.csv')",
        "open(pathlib.Path('no-such.csv'))",
        "np.array([1]) + np.array(['a'])",
        "b'\\xff'.decode()",
        "{}[1, 'a']",
        "json.loads('{')",
        "compile('1 +', 'a.py', 'exec')",
        "raise subprocess.CalledProcessError(2, ['ls'])",
        "raise ValueError([1], {'a': 2})",
    ],
)
def test_an_error_reads_as_python_words_it(statement):
    imports = "import json, pathlib, subprocess, numpy as np"
    events, error = record(f"{imports}\ndef solve():\n    {statement}")
    assert transcript(events)[-1][1:3] == ("raise", f"{type(error).__name__}: {error}")


def test_prints_and_logs_follow_their_steps_and_still_arrive(capsys):
    log = logging.Logger("alone")  # With no handler, so that a warning goes to stderr.
    source = "def solve(log):\n    print('a')\n    log.warning('b %s', 1)\n    log.info('c %s', 2)"
    events, _ = record(source, log)
    told = [
        event[2] if event[0] == "step" else event[1:3]
        for event in events
        if event[0] in ("step", "output")
    ]
    assert told == [
        2,
        ("stdout", "a"),
        ("stdout", "\n"),
        3,
        ("WARNING", "b 1\n"),
        4,
        ("INFO", "c 2\n"),
        4,
    ]
    assert capsys.readouterr() == ("a\n", "b 1\n")


def test_a_log_reads_as_its_handler_wrote_it_and_adds_no_steps():
    events, _ = record("""
        import logging
        class Money:
            def __str__(self):
                return "3 EUR"
        def solve():
            logging.Logger("alone").error("owes %s", Money())
        """)
    assert of_kind("output", events) == [("ERROR", "owes 3 EUR\n", 0)]
    assert {line for line, *_ in transcript(events)} == {6}


def test_a_long_run_is_cut_and_keeps_its_result():
    events, result = record("def solve():\n    for n in range(60_000):\n        pass\n    return n")
    assert (len(of_kind("step", events)), result) == (50_000, 59_999)
    assert events[-1] == ("cut", "only the first 50,000 steps are kept")


def test_a_run_with_too_much_to_watch_is_cut(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_WORK", 120_000)
    source = "def solve(rows):\n    for row in rows:\n        len(rows)\n    return 1"
    events, result = record(source, [[n] * 9 for n in range(99)])
    assert (events[-1], result) == (("cut", "the values are too large to follow any further"), 1)


def test_size_grows_with_the_changes_and_not_with_the_state():
    source = "def solve(xs):\n    for n in range(2_000):\n        xs[0], xs[-1] = n, -n"
    small, large = (len(marshal.dumps(record(source, [0] * size)[0])) for size in (3, 250))
    assert large < small * 1.05


def test_a_killed_run_has_handed_over_the_step_that_hangs():
    script = """
import json, sys
from failuremap.debugger.recording.recorder import Recorder
source = "def solve():\\n    for n in (1,) * 500 + (9,):\\n        n ** n ** n ** 2"
exec(compile(source, "main.py", "exec"))
out = open(1, "w")
with Recorder({"main.py": source}, lambda chunk: print(json.dumps(chunk), file=out, flush=True)):
    solve()
"""
    command = [sys.executable, "-S", "-c", script]  # -S: no package but the standard library.
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as child:
        try:
            events = [event for _ in range(1_003) for event in json.loads(child.stdout.readline())]
            assert child.poll() is None
        finally:
            child.kill()
    assert transcript(events)[-1] == (3, "line", None, {"n": "9"})


def test_text_of_one_value():
    assert text_of({"a": [1, (2,)]}, 100) == "{'a': [1, (2,)]}"
    assert text_of(list(range(100)), 10) == "[0, 1, 2,…"
