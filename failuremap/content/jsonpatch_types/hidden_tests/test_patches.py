"""Patches between documents beyond the contract's flat settings."""

import json
from collections import OrderedDict, UserDict, UserList
from datetime import date
from decimal import Decimal
from itertools import permutations, product

import jsonpatch
import pytest

VALUES = [0, 1, 0.0, 1.0, False, True, None, "", "1", "true", "True", "None", 2**53, 2**53 + 1, 0.1]


def patch_between(old, new):
    """The operations, once they are seen to give `new` and to change neither document."""
    before = json.dumps([old, new])
    made = jsonpatch.make_patch(old, new)
    sent = jsonpatch.JsonPatch.from_string(made.to_string())
    assert json.dumps(sent.apply(old), sort_keys=True) == json.dumps(new, sort_keys=True)
    assert json.dumps([old, new]) == before
    assert all(set(step) <= {"op", "path", "from", "value"} for step in made)
    return made.patch


@pytest.mark.parametrize(
    "place",
    [
        lambda items: items,
        lambda items: {"queue": items},
        lambda items: {"7": {"a/b~": items}},
        lambda items: ["first", items],
    ],
    ids=["alone", "under a word", "under a digit", "in a list"],
)
@pytest.mark.parametrize("items", ["abcd", "aabc", [0, None, "", "0"]], ids=str)
def test_a_list_can_be_reordered_and_cut(place, items):
    for length in (2, 3, 4):
        for order in permutations(items, length):
            patch_between(place(list(items)), place(list(order)))
            patch_between(place(list(order)), place(list(items)))


@pytest.mark.parametrize("old", VALUES, ids=repr)
def test_each_value_is_told_from_every_other(old):
    for new in VALUES:
        differs = repr(old) != repr(new)
        assert len(patch_between({"a": old}, {"a": new})) == differs
        assert len(patch_between({"a": old}, {"b": new})) == 1 + differs
        assert len(patch_between({"a": {"b": {"c": old}}}, {"a": {"b": {"c": new}}})) == differs


def test_a_value_may_become_another_kind_of_value():
    kinds = [None, 0, "", "a", [], ["a"], {}, {"a": "b"}, "[]", "{}"]
    for old, new in product(kinds, repeat=2):
        assert bool(patch_between({"x": old}, {"x": new})) == (old != new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["a", ["b", 1]], ["a", ["b", 1]]),
        ({"p": 1, "q": [2]}, {"q": [2], "p": 1}),
        ([{"p": 1, "q": 2}], [{"q": 2, "p": 1}]),
        (int("1" * 30), int("1" * 30)),
        (float("1e300"), float("1e300")),
    ],
    ids=["lists", "keys in another order", "the same in a list", "integers", "floats"],
)
def test_an_equal_value_stays_or_is_moved(old, new):
    assert patch_between({"a": old}, {"a": new}) == []
    assert patch_between([old], [new]) == []
    assert patch_between({"a": old}, {"b": new}) == [{"op": "move", "from": "/a", "path": "/b"}]


def test_any_mapping_is_an_object():
    assert patch_between({"a": OrderedDict(p=1, q=2)}, {"a": {"q": 2, "p": 1}}) == []
    changed = patch_between({"a": OrderedDict(p=1, q=2)}, {"a": {"q": 3, "p": 1}})
    assert changed == [{"op": "replace", "path": "/a/q", "value": 3}]


def test_a_subclass_of_text_is_text():
    class Name(str):
        pass

    assert patch_between({"a": Name("x")}, {"a": "x"}) == []


def test_a_small_change_makes_a_small_patch():
    old = {"rows": [{"id": 1, "tags": ["a", "b"]}, {"id": 2, "tags": []}]}
    new = {"rows": [{"id": 1, "tags": ["a", "b", "c"]}, {"id": 2, "tags": []}]}
    assert patch_between(old, new) == [{"op": "add", "path": "/rows/0/tags/2", "value": "c"}]
    assert len(patch_between(["a", "b", "c"], ["c", "a", "b"])) == 1


def test_a_whole_document_may_be_one_value():
    assert patch_between(1, 1) == patch_between("a", "a") == []
    assert patch_between(1, True) == [{"op": "replace", "path": "", "value": True}]


def test_the_test_operation_compares_numbers_by_value():
    assert jsonpatch.apply_patch({"a": 1}, [{"op": "test", "path": "/a", "value": 1.0}]) == {"a": 1}
    with pytest.raises(jsonpatch.JsonPatchTestFailed):
        jsonpatch.apply_patch({"a": 1}, [{"op": "test", "path": "/a", "value": "1"}])


@pytest.mark.parametrize(
    "value",
    [Decimal("1.5"), date(2024, 1, 2), b"x", {1, 2}, (1, [2]), {1: "a", "b": 2}, [Decimal(1)]],
    ids=repr,
)
def test_a_value_that_json_cannot_write_may_come_go_or_move(value):
    def steps(old, new):
        return jsonpatch.make_patch(old, new).patch

    assert steps({}, {"a": value}) == [{"op": "add", "path": "/a", "value": value}]
    assert steps({"a": value}, {}) == [{"op": "remove", "path": "/a"}]
    assert steps({"a": value}, {"b": value}) == [{"op": "move", "from": "/a", "path": "/b"}]
    assert steps([value], [value, 1]) == [{"op": "add", "path": "/1", "value": 1}]


@pytest.mark.parametrize("value", [*VALUES, "é", "a" * 500, float("inf"), (1, 2)], ids=repr)
def test_a_value_keeps_its_type_in_the_patch(value):
    for old in ({}, {"a": "other"}):
        (step,) = jsonpatch.make_patch(old, {"a": value})
        assert repr(step["value"]) == repr(value)
    assert not jsonpatch.make_patch({"a": value}, {"a": value})


def test_values_that_are_nearly_the_same_differ():
    pairs = [(0.3, 0.1 + 0.2), (10**400, 10**400 + 1), (-1, -2), ("é", "e\u0301"), ("a", "a ")]
    for old, new in [*pairs, (["a", "b"], ["b", "a"]), ({"p": 1}, {"p": 2}), ([], {})]:
        assert patch_between({"a": old}, {"a": new})
        assert len(patch_between({"a": old}, {"b": new})) == 2


def test_other_containers_are_compared_piece_by_piece():
    old = UserDict(a=UserList(["x"]), b=UserDict(p=1))
    made = jsonpatch.make_patch(old, {"a": ["x", "y"], "b": {"p": 1}})
    assert made.patch == [{"op": "add", "path": "/a/1", "value": "y"}]
    assert len(patch_between({"a": OrderedDict(p=1)}, {"a": OrderedDict(p=True)})) == 1


def test_a_key_may_be_anything():
    for key in ("", "0", "a/b~", "é"):
        assert len(patch_between({key: {key: 1}}, {key: {key: True}})) == 1
    made = jsonpatch.make_patch({1: "a", "b": 2}, {1: "c", "b": 2})
    assert made.patch == [{"op": "replace", "path": "/1", "value": "c"}]


def test_equal_values_are_each_moved_once():
    for value in (1, "x", ["x"], {"p": None}):
        steps = patch_between({"a": value, "b": value}, dict.fromkeys("cde", value))
        assert sorted(step["op"] for step in steps) == ["add", "move", "move"]


def test_numbers_in_a_list_are_moved_like_words():
    assert [step["op"] for step in patch_between([2, 3.5, True], [True, 2, 3.5])] == ["move"]
    assert patch_between([1, 2, 3], [2, 3]) == [{"op": "remove", "path": "/0"}]
