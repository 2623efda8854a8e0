"""Patches between documents beyond the contract's lockers and queues."""

import json
import random
from collections import OrderedDict, UserDict
from decimal import Decimal
from itertools import permutations

import jsonpatch
import pytest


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


@pytest.mark.parametrize("length", [6, 12, 25])
def test_a_long_list_can_be_turned_round(length):
    items = [f"item {number}" for number in range(length)]
    for new in (items[::-1], items[3:] + items[:3], items[1::2] + items[::2], items[5:]):
        patch_between({"list": items}, {"list": new})


@pytest.mark.parametrize(
    "key",
    ["0", "7", "10", "2024", "a7", "7a", "a/b", "~", "", "é", "-", "-1", "007", "1_0", "²", "٣"],
)
def test_a_key_is_never_renumbered(key):
    patch_between([{"1": "pen"}, {}], [{key: "cup"}, {"9": "pen"}] if key else [{}, {key: "pen"}])
    patch_between([{"1": "cup"}, {}, {"a": "pen"}], [{key: "pen"}, {"b": "cup"}, {}])
    patch_between({"wall": [{key: "pen"}, {}]}, {"wall": [{"3": "cup"}, {key: "pen"}]})


@pytest.mark.parametrize("value", ["pen", 5, None, ["a", "b"], {"size": [1, 2]}], ids=str)
@pytest.mark.parametrize(("old", "new"), [("a", "b"), ("1", "2"), ("a", "2"), ("1", "b")])
def test_a_value_that_changes_its_key_is_moved(value, old, new):
    move = {"op": "move", "from": f"/{old}", "path": f"/{new}"}
    assert patch_between({old: value}, {new: value}) == [move]


@pytest.mark.parametrize("items", ["ab", "abc", "abcd"])
def test_a_value_can_go_between_a_dictionary_and_a_list(items):
    for at in range(len(items) + 1):
        longer = [*items[:at], "pen", *items[at:]]
        patch_between([{"k": "pen"}, list(items)], [{}, longer])
        patch_between([list(items), {"k": "pen"}], [longer, {}])
        patch_between([{}, longer], [{"k": "pen"}, list(items)])


def test_a_small_change_makes_a_small_patch():
    old = {"1": {"2": "pen", "3": "cup"}, "list": ["a", "b", "c"]}
    assert patch_between(old, old) == []
    changed = patch_between(old, {**old, "1": {"2": "ink", "3": "cup"}})
    assert changed == [{"op": "replace", "path": "/1/2", "value": "ink"}]
    assert len(patch_between(old, {**old, "list": ["c", "a", "b"]})) == 1


def test_a_patch_written_by_hand_tells_digits_in_keys_from_positions():
    patch = [
        {"op": "move", "from": "/box/1", "path": "/row/0"},
        {"op": "add", "path": "/box/01", "value": "x"},
        {"op": "copy", "from": "/row/1", "path": "/row/-"},
        {"op": "remove", "path": "/row/1"},
    ]
    patched = jsonpatch.apply_patch({"box": {"1": "pen"}, "row": ["a", "b"]}, patch)
    assert patched == {"box": {"01": "x"}, "row": ["pen", "b", "a"]}


def test_a_value_can_join_a_list_that_changes_in_other_ways():
    for key in ("k", "1"):
        for order in permutations(["pen", "cup", "ink"]):
            for start in ([], ["cup"], ["map", "ink"]):
                patch_between([start, {key: "pen"}], [list(order), {}])
                patch_between([{key: "pen"}, start], [{}, list(order)])


@pytest.mark.parametrize("wrap", [str, lambda word: [[word]]], ids=["words", "lists"])
def test_values_can_be_dealt_again_among_lists_and_dictionaries(wrap):
    chance = random.Random(1)

    def dealt(keys, last):
        words = [wrap(word) for word in chance.sample("abcdefgh", 8)]
        first = {chance.choice(keys): words.pop()} if chance.random() < 0.7 else {}
        rows = [[words.pop() for _ in range(chance.randrange(4))] for _ in range(2)]
        return [first, *rows, {chance.choice("12k"): words.pop()} if last else {}]

    for _ in range(200):
        patch_between(dealt("jk", last=True), dealt("12k", last=False))


@pytest.mark.parametrize("mapping", [dict, OrderedDict, UserDict])
@pytest.mark.parametrize("value", ["pen", 0, None, Decimal("1.5"), {1}, ["a"]], ids=repr)
def test_a_move_beside_another_change_is_still_one_move(mapping, value):
    old = [mapping({"1": value}), mapping()]
    new = [mapping({"7": "lamp"}), mapping({"2": value})]
    for before, after in ((old, new), (new, old)):
        made = jsonpatch.make_patch(before, after)
        assert made.apply(before) == after
        assert len(made.patch) == 2


def test_a_key_that_is_a_number_is_written_as_text():
    made = jsonpatch.make_patch([{1: "pen"}, {}], [{7: "lamp"}, {2: "pen"}])
    assert made.apply([{"1": "pen"}, {}]) == [{"7": "lamp"}, {"2": "pen"}]


def test_one_patch_leaves_no_trace_in_the_next():
    for _ in range(2):
        patch_between([["a", "b", "c"], []], [["c"], ["b", "a"]])
        patch_between([{"1": "a"}, {}], [{"7": "b"}, {"2": "a"}])


@pytest.mark.parametrize(("old", "new"), [("a", "b"), ([], {}), ({"0": "a"}, ["a"]), (None, [1])])
def test_a_value_may_become_another_kind_of_value(old, new):
    assert patch_between(old, new) == [{"op": "replace", "path": "", "value": new}]
    patch_between({"1": old}, {"1": new})
    patch_between([old, "x"], ["x", new])


@pytest.mark.parametrize("path", ["/row/5", "/box/2"])
def test_what_is_not_there_cannot_be_removed_or_moved(path):
    for step in ({"op": "remove", "path": path}, {"op": "move", "from": path, "path": "/x"}):
        with pytest.raises(jsonpatch.JsonPatchConflict):
            jsonpatch.apply_patch({"box": {"1": "pen"}, "row": ["a"]}, [step])
