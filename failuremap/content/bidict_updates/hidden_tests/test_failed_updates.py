from collections import UserDict
from itertools import product

import pytest
from bidict import (
    DROP_NEW,
    DROP_OLD,
    RAISE,
    DuplicationError,
    KeyAndValueDuplicationError,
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
    def __hash__(self):
        raise Refusal


BAD = [((9, []), TypeError), (({}, 9), TypeError), ((9,), ValueError), (9, TypeError)]
BAD += [((9, Touchy()), Refusal)]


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


def test_putall_is_undone_under_every_policy():
    for kind, policy, change in product([bidict, OrderedBidict], POLICIES, CHANGES):
        table = kind(START)
        with pytest.raises((TypeError, DuplicationError)):
            table.putall([("a", "b"), change, (9, [])], policy)
        assert_holds(table, START, (policy, change))


def test_keywords_operators_inverses_and_subclasses_are_no_exception():
    class Lenient(bidict):
        on_dup = OnDup(DROP_OLD, DROP_OLD)

    for kind in (bidict, OrderedBidict, Lenient):
        table = kind(START)
        with pytest.raises(TypeError):
            table.update({1: "a"}, b="c", d=[])
        with pytest.raises(TypeError):
            table.forceupdate(b=-1, d=[])
        with pytest.raises(TypeError):
            table |= {1: "a", 2: []}
        with pytest.raises(TypeError):
            table.inverse.update({-1: "a", "b": "c", -2: []})
        assert_holds(table, START, kind)


def test_an_error_from_the_source_comes_through_after_the_update_is_undone():
    def rows(count, error):
        yield from ((1, str(number)) for number in range(count))
        yield from ((str(number), number) for number in range(count))
        raise error

    for kind, count, error in product([bidict, OrderedBidict], (0, 2, 300), [Refusal(), OSError()]):
        table = kind(START)
        inverse, keys = table.inverse, table.keys()
        with pytest.raises(type(error)) as caught:
            table.update(rows(count, error))
        assert caught.value is error
        assert_holds(table, START, count)
        table["later"] = 7
        assert (table.inverse is inverse, inverse[7], "later" in keys) == (True, "later", True)


def test_duplicates_are_still_refused_and_undone():
    for kind, wrap in product([bidict, OrderedBidict], (list, iter)):
        for bad, error in [
            ((9, -2), ValueDuplicationError),
            ((3, -2), KeyAndValueDuplicationError),
        ]:
            table = kind(START)
            with pytest.raises(error):
                table.update(wrap([("a", "b"), (1, "c"), bad]))
            assert_holds(table, START)
        with pytest.raises(ValueDuplicationError):
            frozenbidict(a=1, b=1)


def test_only_the_failed_update_is_undone():
    table = OrderedBidict(START)
    for number in (10, 11):
        table.update([(number, number)])
        with pytest.raises(TypeError):
            table.update([(number, "a"), (9, [])])
    assert_holds(table, [*START, (10, 10), (11, 11)])


def test_an_update_that_succeeds_equals_one_put_after_another():
    for policy, changes in product(POLICIES[4:6] + POLICIES[7:], product(CHANGES, repeat=2)):
        together, singly = OrderedBidict(START), OrderedBidict(START)
        together.putall(iter(changes), policy)
        for key, value in changes:
            singly.put(key, value, policy)
        assert_holds(together, list(singly.items()), (policy, changes))
    table = bidict(a=1, b=2)
    table.forceupdate([("c", 1), ("b", 3)])
    assert_holds(table, [("c", 1), ("b", 3)])


def test_items_are_read_one_at_a_time_and_none_after_the_failure():
    table = bidict(START)
    table.update((name, len(table)) for name in "ab")
    assert (table["a"], table["b"]) == (6, 7)
    for bad, error in [(("d", []), TypeError), (("d", 6), ValueDuplicationError)]:
        source = iter([("c", 8), bad, ("e", 9)])
        with pytest.raises(error):
            table.update(source)
        assert list(source) == [("e", 9)]


def test_a_small_update_does_not_go_through_the_whole_bidict():
    scans = []

    class Watched(UserDict):
        def __iter__(self):
            scans.append("scan")
            return super().__iter__()

    class Large(bidict):
        # The documented way to choose how a bidict keeps its items.
        _fwdm_cls, _invm_cls = Watched, Watched

    table = Large(START)
    scans.clear()
    table["a"] = 1
    table.update(iter([("b", 2)]))
    table.forceupdate([("c", 2)])
    with pytest.raises(TypeError):
        table.update([("d", 4), ("e", [])])
    assert scans == []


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


def test_every_method_is_undone_for_every_source_and_size():
    for kind, name, wrap, size, count in product(
        [bidict, OrderedBidict], METHODS, (tuple, iter, dict, Rows), (0, 1, 6), (1, 8)
    ):
        table, good = kind(START[:size]), [(key, key.upper()) for key in "abcdefgh"[:count]]
        with pytest.raises(TypeError):
            METHODS[name](table, wrap([*good, (9, [])]))
        assert_holds(table, START[:size], (kind, name, wrap, size, count))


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


def test_a_reordered_bidict_is_restored_through_its_inverse_and_still_works():
    for changes in product(CHANGES, repeat=2):
        table = OrderedBidict(START)
        table.move_to_end(1)
        with pytest.raises(TypeError):
            table.inverse.forceupdate([*(pair[::-1] for pair in changes), (9, [])])
        assert_holds(table, START[1:] + START[:1], changes)
        table.move_to_end(5)
        assert [table.popitem()[0] for _ in START] == [5, 1, 6, 4, 3, 2], changes


def test_another_bidict_as_the_source_is_all_or_nothing_and_is_left_alone():
    for kind in (bidict, OrderedBidict):
        table, other = kind(START), kind(a="b", c=-1)
        with pytest.raises(ValueDuplicationError):
            table.update(other)
        with pytest.raises(TypeError):
            table | {"a": "b", "c": []}
        assert_holds(table, START)
        assert_holds(other, [("a", "b"), ("c", -1)])


def test_no_method_goes_through_a_large_ordered_bidict():
    scans = []

    class Watched(UserDict):
        def __iter__(self):
            scans.append("scan")
            return super().__iter__()

    class Large(OrderedBidict):
        _fwdm_cls, _invm_cls = Watched, Watched

        def __iter__(self):
            scans.append("scan")
            return super().__iter__()

    for name, wrap in product(METHODS, (list, iter, dict)):
        table = Large(START)
        scans.clear()
        METHODS[name](table, wrap([("a", 1)]))
        with pytest.raises(TypeError):
            METHODS[name](table, wrap([("b", 2), ("c", [])]))
        assert scans == [], (name, wrap)
