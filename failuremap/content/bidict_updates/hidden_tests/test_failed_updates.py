import gc
import random
import tracemalloc
import weakref
from collections import UserDict
from functools import partial
from itertools import product

import pytest
from bidict import (
    DROP_NEW,
    DROP_OLD,
    RAISE,
    KeyAndValueDuplicationError,
    KeyDuplicationError,
    OnDup,
    OrderedBidict,
    ValueDuplicationError,
    bidict,
    frozenbidict,
)

START = [(number, -number) for number in range(1, 7)]
POLICIES = [OnDup(key, val) for key, val in product([RAISE, DROP_OLD, DROP_NEW], repeat=2)]
# A new pair, one that is there, a known key, a known value, and both from different pairs.
CHANGES = [(0, None), (1, -1), (2, "new"), ("new", -3), (4, -5)]


class Refusal(Exception):
    pass


class Touchy:
    """Can be hashed, but not compared with the key 6, whose hash it has."""

    def __hash__(self):
        return 6

    def __eq__(self, other):
        raise Refusal


BAD = [((9, []), TypeError), (({}, 9), TypeError), ((9,), ValueError), (9, TypeError)]
BAD += [((9, (1, [])), TypeError), ((9, 9, 9), ValueError)]


def assert_holds(table, pairs, case=None):
    assert dict(table) == dict(pairs), case
    assert dict(table.inverse) == {value: key for key, value in pairs}, case
    if isinstance(table, OrderedBidict):
        assert list(table.items()) == pairs, case
        assert list(reversed(table.inverse)) == [value for _, value in pairs[::-1]], case


def test_update_is_undone_whatever_is_wrong_with_an_item():
    for kind, (bad, error), size in product([bidict, OrderedBidict], BAD, (0, 1, 6)):
        for wrap in (list, iter):
            table = kind(START[:size])
            with pytest.raises(error):
                table.update(wrap([("a", "b"), (1, "c"), bad, ("d", "e")]))
            assert_holds(table, START[:size], (bad, size, wrap))


def test_forceupdate_is_undone_too():
    for kind, changes in product([bidict, OrderedBidict], product(CHANGES, repeat=2)):
        for bad, error in BAD[1:3]:
            table = kind(START)
            with pytest.raises(error):
                table.forceupdate([*changes, bad])
            assert_holds(table, START, (changes, bad))


def test_keywords_operators_inverses_and_subclasses_are_no_exception():
    class Lenient(bidict):
        on_dup = OnDup(DROP_OLD, DROP_OLD)

    for kind in (bidict, OrderedBidict, Lenient):
        table = kind(START)
        with pytest.raises(TypeError):
            table.update({1: "a"}, b="c", d=[])
        with pytest.raises(TypeError):
            table.forceupdate({"a": -2}, rollback=-1, on_dup=-3, arg=[])
        for wrap in (list, dict, iter):
            with pytest.raises(Refusal):
                table.forceupdate(wrap([("a", -1), (Touchy(), 9)]))
        with pytest.raises(TypeError):
            table |= {1: "a", 2: []}
        with pytest.raises(TypeError):
            table.inverse.update({-1: "a", "b": "c", -2: []})
        assert_holds(table, START, kind)


def test_an_error_from_the_source_comes_through_after_the_update_is_undone():
    def rows(count, error):
        yield from ((1, str(number)) for number in range(count))
        with pytest.raises(TypeError):  # A second update fails in the middle of the first.
            table.update(inner=[])
        yield from ((str(number), number) for number in range(count))
        raise error

    for kind, count, error in product([bidict, OrderedBidict], (0, 2, 600), [Refusal()]):
        table = kind(START)
        inverse, keys = table.inverse, table.keys()
        with pytest.raises(type(error)) as caught:
            table.forceupdate(rows(count, error))
        assert caught.value is error
        assert_holds(table, START, count)
        table["later"] = 7
        assert (table.inverse is inverse, inverse[7], "later" in keys) == (True, "later", True)


METHODS = {
    "update": lambda table, items: table.update(items),
    "forceupdate": lambda table, items: table.forceupdate(items),
    "putall": lambda table, items: table.putall(items),
    "putall, keeping old": lambda table, items: table.putall(items, OnDup(DROP_NEW, DROP_NEW)),
}


class Rows:
    """Has `keys` and `[]` like a dictionary, and raises a value that is an error."""

    def __init__(self, pairs):
        self.rows = dict(pairs)
        self.keys = self.rows.keys

    def __getitem__(self, key):
        if isinstance(self.rows[key], Exception):
            raise self.rows[key]
        return self.rows[key]


def test_every_method_passes_on_any_error_from_the_source():
    for name, size, error in product(METHODS, (0, 6), (KeyError, AssertionError, MemoryError)):
        table, raised = OrderedBidict(START[:size]), error()
        with pytest.raises(error) as caught:
            METHODS[name](table, Rows([("a", "b"), ("c", raised)]))
        assert caught.value is raised
        assert_holds(table, START[:size], (name, size, error))


def test_every_method_reads_an_iterator_as_it_goes():
    for name, size in product(METHODS, (0, 6)):
        table = bidict(START[:size])
        METHODS[name](table, ((key, len(table)) for key in "ab"))
        assert (table["a"], table["b"]) == (size, size + 1), name
        source = iter([("c", 8), ("d", []), ("e", 9)])
        with pytest.raises(TypeError):
            METHODS[name](table, source)
        assert list(source) == [("e", 9)], name
    source = iter([("c", 8), ("d", -1), ("e", 9)])
    with pytest.raises(ValueDuplicationError):
        table.update(source)
    assert list(source) == [("e", 9)]


def test_each_way_to_add_items_keeps_its_own_rule_for_duplicates():
    for kind in (bidict, OrderedBidict):
        table = kind()
        table.update(kind(a=0, b=2), a=1)
        table.forceupdate([("c", 1)], b=3)
        table |= {"b": 4}
        for error, refused in [
            (KeyDuplicationError, partial(table.putall, {"d": 5, "b": 6})),
            (KeyDuplicationError, partial(table.put, "b", 6)),
            (ValueDuplicationError, partial(table.__setitem__, "d", 1)),
            (ValueDuplicationError, partial(kind().update, {"a": 1, "b": 1})),
            (ValueDuplicationError, partial(frozenbidict, a=1, b=1)),
            (TypeError, partial(table.forceupdate, None)),
        ]:
            with pytest.raises(error):
                refused()
        assert_holds(table, [("c", 1), ("b", 4)])


def test_another_bidict_as_the_source_is_all_or_nothing_and_is_left_alone():
    for kind in (bidict, OrderedBidict):
        table, other = kind(START), kind(a="b", c=-1)
        with pytest.raises(ValueDuplicationError):
            table.update(other)
        with pytest.raises(TypeError):
            table | {"a": "b", "c": []}
        assert_holds(table, START)
        assert_holds(other, [("a", "b"), ("c", -1)])


class Batch:
    """Knows its length, but can be read only once, and so can each of its pairs."""

    def __init__(self, pairs):
        self.size, self.pairs = len(pairs), map(iter, pairs)

    def __len__(self):
        return self.size

    def __iter__(self):
        return self.pairs


class Sealed(OrderedBidict):
    """Its owner lets nobody remove items by name, or all at once."""

    __delitem__ = pop = popitem = clear = None


def after(pairs, batch, policy):
    """A model of an update, on a list of pairs."""
    for key, value in batch:
        hash((key, value))
        clashes = [pair for pair in pairs if pair[0] == key]
        clashes += [pair for pair in pairs if pair[1] == value]
        if not clashes:
            pairs = [*pairs, (key, value)]
        elif (key, value) not in pairs:
            action = policy.val if clashes[-1][1] == value else policy.key
            if action is RAISE:
                one = KeyDuplicationError if clashes[0][0] == key else ValueDuplicationError
                raise KeyAndValueDuplicationError if clashes[1:] else one
            if action is DROP_OLD:
                pairs = [
                    (key, value) if p == clashes[0] else p for p in pairs if p not in clashes[1:]
                ]
    return pairs


def test_a_long_history_agrees_with_a_simple_model():
    rng, things = random.Random(1), [None, 0, "", (), *(object() for _ in range(8))]
    wraps = [list, tuple, iter, Batch, lambda pairs: [iter(pair) for pair in pairs]]
    mappings = [dict, UserDict, Rows, lambda pairs: dict(pairs).items()]
    for kind in [bidict, OrderedBidict, Sealed] * 20:
        table, pairs = kind(), []
        for _ in range(15):
            if rng.random() < 0.3:
                table, pairs = table.inverse, [pair[::-1] for pair in pairs]
            if kind is not bidict and pairs and rng.random() < 0.3:
                table.move_to_end(pairs[0][0])
                pairs = pairs[1:] + pairs[:1]
            batch = [rng.choices(things, k=2) for _ in range(rng.choice([0, 1, 2, 3, 12]))]
            batch += rng.choice([[], [], [(9, [])], [(9, (1, [])), (8, 8)]])
            wrap, policy = rng.choice(wraps + mappings), rng.choice(POLICIES + POLICIES[4:6] * 3)
            batch = list(dict(batch).items()) if wrap in mappings else batch
            inverse, view = table.inverse, table.items()
            try:
                pairs = after(pairs, batch, policy)
            except Exception as error:
                with pytest.raises(type(error)):
                    table.putall(wrap(batch), policy)
            else:
                table.putall(wrap(batch), policy)
            assert_holds(table, pairs, (kind, wrap, policy, batch))
            assert (table.inverse is inverse, set(view)) == (True, set(pairs))


def test_a_small_update_does_not_go_through_the_whole_bidict():
    class Key(int):
        def __hash__(self):
            hashed[0] += 1
            return int(self)

    def cost(table, name, wrap):
        hashed[0] = 0
        tracemalloc.start()
        try:
            METHODS[name](table, wrap([(Key(0), 0)]))
            with pytest.raises(TypeError):
                METHODS[name](table, wrap([("b", "c"), ("d", [])]))
            return tracemalloc.get_traced_memory()[1] + 100 * hashed[0]
        finally:
            tracemalloc.stop()

    hashed = [0]
    for kind in (bidict, OrderedBidict):
        small, large = (kind((Key(n), n) for n in range(size)) for size in (9, 2000))
        for how in product(METHODS, (list, iter, dict)):
            usual, found = (min(cost(table, *how) for _ in "12") for table in (small, large))
            assert found < usual + 4000, (kind, how)


def test_an_update_keeps_nothing_alive_that_it_replaced_or_took_back():
    class Value:
        def __init__(self):
            values.add(self)

    values, table = weakref.WeakSet(), OrderedBidict(START)
    table.forceupdate(iter([("a", Value()), ("a", Value()), ("a", 1)]))
    with pytest.raises(TypeError):
        table.forceupdate(iter([("b", Value()), (9, [])]))
    if values:
        gc.collect()
    assert not values
