"""An IndexedSet beside a plain list that undergoes the same changes."""

import copy
import random
import sys
from contextlib import contextmanager
from itertools import combinations, permutations, product

import pytest
from boltons.setutils import IndexedSet


def agree(items, model, story=None):
    assert [items.index(item) for item in model] == list(range(len(model))), story
    assert [items[place] for place in range(len(model))] == model, story
    assert (list(items), len(items)) == (model, len(model)), story


def pair(size):
    model = [f"n{number}" for number in range(size)]
    return IndexedSet(model), model


def test_positions_are_right_after_any_one_removal():
    for size in (1, 2, 7, 8, 9, 17):
        for gone in range(size):
            items, model = pair(size)
            items.remove(model.pop(gone))
            agree(items, model, f"{size} items, without n{gone}")


def test_positions_are_right_after_several_removals_in_any_order():
    for gone in permutations(["n0", "n1", "n2", "n4", "n5", "n20", "n29"], 3):
        items, model = pair(32)
        for item in gone:
            items.discard(item)
            model.remove(item)
            agree(items, model, gone)


def test_positions_are_right_when_nobody_asks_between_removals():
    for gone in combinations([0, 3, 4, 5, 6, 8, 30, 46], 5):
        for order in (gone, gone[::-1], gone[::2] + gone[1::2]):
            items, model = pair(48)
            for number in order:
                items.remove(f"n{number}")
                model.remove(f"n{number}")
            agree(items, model, order)


CHANGES = {
    "pop": lambda items: (items.pop(3), items.pop(-5), items.pop(0)),
    "difference_update": lambda items: items.difference_update(["n4", "n9", "other"]),
    "intersection_update": lambda items: items.intersection_update(set(items) - {"n2", "n7"}),
    "symmetric_difference_update": lambda items: items.symmetric_difference_update(["n5", "x"]),
    "add again": lambda items: (items.remove("n3"), items.add("n3"), items.add("n4")),
    "update": lambda items: (items.remove("n3"), items.update(["x", "y"])),
    "remove the last": lambda items: (items.remove("n3"), items.remove("n39"), items.add("x")),
    "pop the last": lambda items: (items.remove("n38"), items.pop(), items.add("x")),
    "reverse": lambda items: (items.remove("n3"), items.reverse(), items.remove("n30")),
    "sort": lambda items: (items.remove("n3"), items.sort(), items.remove("n11")),
    "clear": lambda items: (items.remove("n3"), items.clear(), items.update("abcdefgh")),
}


@pytest.mark.parametrize("change", CHANGES)
def test_positions_are_right_after_every_kind_of_change(change):
    items, model = pair(40)
    agree(items, model)
    CHANGES[change](items)
    agree(items, list(items))


def test_positions_stay_right_while_a_set_is_emptied_and_filled_again():
    items = IndexedSet()
    for choose in (lambda size: size * 7 % 11 % size, lambda size: 0, lambda size: -1) * 2:
        model = pair(40)[1]
        items.update(model)
        while model:
            agree(items, model)
            item = model.pop(choose(len(model)))
            assert items.pop(items.index(item)) == item


def test_any_hashable_item_has_a_position():
    model = [None, 0, "", (), frozenset(), -1, float("nan"), "\u00e9", (1, 2), *range(10, 20)]
    items = IndexedSet(["gone", *model])
    items.remove("gone")
    agree(items, model)
    assert items.index(0.0) == 1


def test_an_absent_item_is_a_value_error_and_other_mistakes_raise_what_they_did():
    items, _ = pair(20)
    items.remove("n3")
    for absent in ("n3", "other", None, 3, (1, 2)):
        with pytest.raises(ValueError, match="is not in IndexedSet"):
            items.index(absent)
    mistakes = [(TypeError, items.index, []), (KeyError, items.remove, "n3")]
    mistakes += [(IndexError, items.__getitem__, 19), (TypeError, lambda f: items.sort(key=f), abs)]
    for kind, call, argument in mistakes:
        with pytest.raises(kind):
            call(argument)
    assert (items[-19], items.index("n4")) == ("n0", 3)


def test_asking_for_positions_does_not_disturb_a_loop():
    items, model = pair(30)
    items.remove(model.pop(12))
    items.remove(model.pop(1))
    seen = [(items.index(item), item) for item in reversed(items)]
    assert seen == list(enumerate(model))[::-1]
    items.remove(model.pop(0))
    assert [(items.index(item), item) for item in items] == list(enumerate(model))


def test_neither_removing_nor_asking_goes_through_all_the_items():
    touched = []

    class Item(int):
        def __hash__(self):
            touched.append(self)
            return int(self)

        def __eq__(self, other):
            touched.append(self)
            return int(self) == int(other)

    class Watched(IndexedSet):
        def __iter__(self):
            for item in super().__iter__():
                touched.append(item)
                yield item

    items = Watched(map(Item, range(1, 1001)))
    touched.clear()
    for gone, number in enumerate(range(10, 410, 10), 1):
        items.remove(Item(number))
        assert items.index(Item(900)) == 899 - gone
    assert len(touched) < 900


@contextmanager
def steps_taken():
    steps, tracer = [], sys.gettrace()

    def count(frame, event, arg):
        steps.append(event)
        return count

    sys.settrace(count)
    try:
        yield steps
    finally:
        sys.settrace(tracer)


@pytest.mark.parametrize("served", [0, 1200])
def test_a_large_set_takes_few_steps_to_remove_an_item_and_find_another(served):
    class Watched(list):
        def __iter__(self):
            yield from super().__iter__()

        def __getitem__(self, where):
            found = super().__getitem__(where)
            return list(Watched(found)) if isinstance(where, slice) else found

    items = IndexedSet(range(12000))
    for number in range(served):
        items.remove(number)
    items.index(9000)
    # Let a pass over one of the set's own lists count as steps too.
    vars(items).update({name: Watched(it) for name, it in vars(items).items() if type(it) is list})
    with steps_taken() as steps:
        items.remove(4000)
        items.pop(5000)
        place = items.index(9000)
    assert place == 8998 - served
    assert len(steps) < 1200


def test_items_added_after_the_end_was_removed_have_the_right_positions():
    ways = [lambda items: items.pop(), lambda items: items.remove(items[-1])]
    for gaps, take, times, asks in product([(), (3,), (3, 46), (45, 46)], ways, (1, 3), (0, 1)):
        items, model = pair(48)
        for number in gaps:
            items.remove(f"n{number}")
            model.remove(f"n{number}")
        if asks:
            agree(items, model)
        for _ in range(times):
            take(items)
            model.pop()
        items.update("abcdef")
        items.remove("b")
        agree(items, [*model, *"acdef"], (gaps, times))


def test_positions_are_right_throughout_a_long_mixture_of_changes():
    chance = random.Random(1)
    items, model = pair(60)
    for step in range(500):
        roll, place = chance.random(), int(chance.random() * (len(model) - 1))
        if roll < 0.3:
            items.remove(model.pop(place))
        elif roll < 0.45:
            assert items.pop(place) == model.pop(place)
        elif roll < 0.92:
            items.add(f"new{step}")
            model.append(f"new{step}")
        elif roll < 0.95:
            items.reverse()
            model.reverse()
        elif roll < 0.98:
            items.sort(key=len)
            model.sort(key=len)
        else:
            items.clear()
            model = pair(60)[1]
            items.update(model)
        if chance.random() < 0.4:
            agree(items, model, step)


def test_a_copy_has_positions_of_its_own():
    for duplicate in (IndexedSet, copy.deepcopy, lambda items: items | set()):
        items, model = pair(40)
        agree(items, model)
        other = duplicate(items)
        other.remove("n3")
        items.remove("n9")
        agree(other, model[:3] + model[4:])
        agree(items, model[:9] + model[10:])


def test_asking_does_not_disturb_a_loop_that_also_removes():
    items, seen = IndexedSet(range(3800)), []
    for item in items:
        seen.append(item)
        if item % 10 == 0:
            assert items.index(item) == item - item // 10
            items.remove(item)
    assert seen == list(range(3800))


def test_many_removals_make_neither_a_lookup_nor_a_loop_slow():
    items = IndexedSet(range(16000))
    for number in range(0, 15200, 8):
        items.remove(number)
    with steps_taken() as steps:
        last = items[14099]
    assert last == 15999
    assert len(steps) < 2500
    assert items.index(last) == 14099
    items = IndexedSet(range(2000))
    items.difference_update(range(1995))
    with steps_taken() as steps:
        assert len(list(items)) == 5
    assert len(steps) < 500
