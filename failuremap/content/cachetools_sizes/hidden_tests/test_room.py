import copy
import random
from fractions import Fraction
from itertools import product

import pytest
from cachetools import Cache, FIFOCache, LFUCache, LRUCache, RRCache, TLRUCache, TTLCache

KINDS = [Cache, FIFOCache, LFUCache, LRUCache, RRCache, TTLCache, TLRUCache]
OPTIONS = {
    RRCache: {"choice": lambda keys: keys[0]},
    TTLCache: {"ttl": 9, "timer": lambda: 0},
    TLRUCache: {"ttu": lambda key, value, now: 9, "timer": lambda: 0},
}


def filled(kind, room, values, measure=float):
    """The keys are 0, 1, 2 and so on. `evicted` lists the keys that popitem gave up."""

    class Watched(kind):
        def popitem(self):
            pair = super().popitem()
            self.evicted.append(pair[0])
            return pair

    cache = Watched(room, getsizeof=measure, **OPTIONS.get(kind, {}))
    cache.evicted = []
    cache.update(enumerate(values))
    return cache


def replacements():
    """Three sizes that fit in 6, and a new size for one of them or for a fourth key."""
    for sizes in product((0, 1, 2.5), (1, 2), (3,)):
        if sum(sizes) <= 6:
            yield from product([sizes], range(4), (0, 1, 2, 2.5, 3, 4, 5, 6))


def test_nothing_is_evicted_while_everything_fits():
    for kind, (sizes, key, new) in product(KINDS, replacements()):
        wanted = dict(enumerate(sizes)) | {key: new}
        if sum(wanted.values()) <= 6:
            cache = filled(kind, 6, sizes)
            cache[key] = new
            assert (dict(cache), cache.evicted) == (wanted, []), (kind, sizes, key, new)
            assert cache.currsize == sum(wanted.values())


def test_eviction_goes_on_until_the_value_fits_and_no_further():
    for kind, (sizes, key, new) in product(KINDS, replacements()):
        cache, case = filled(kind, 6, sizes), (kind, sizes, key, new)
        cache[key] = new
        others = [gone for gone in cache.evicted if gone != key]
        assert cache[key] == new, case
        assert set(cache) | set(others) == {0, 1, 2, key}, case
        assert cache.currsize == sum(cache.values()) <= 6, case
        assert not others or cache.currsize + sizes[others[-1]] > 6, case
        assert sorted(cache) == sorted(cache.popitem()[0] for _ in range(len(cache))), case
        assert cache.currsize == 0, case


def test_a_replacement_counts_as_one_more_use():
    for new, (reads, first_out) in product((1, 2, 3, 5, 6), [(2, 1), (4, 2)]):
        cache = filled(LFUCache, 7, [1, 1, 2])
        for key in [1] * reads + [2] * 2:
            cache[key]
        cache[2] = new
        cache.pop(0, None)
        assert cache.popitem()[0] == first_out, (new, reads)


def test_a_value_is_measured_once_when_it_is_stored():
    measured = []
    cache = filled(LRUCache, 6, ["ab", ["x"]], lambda value: measured.append(value) or len(value))
    grown = cache[1]
    for more, keys in (("yzw", [0, 1]), ("v", [1])):
        grown.extend(more)
        measured.clear()
        cache[1] = grown
        assert (measured, sorted(cache)) == ([grown], keys)
        assert cache.currsize == len(grown) + 2 * (0 in keys)


def test_a_subclass_may_measure_and_any_key_or_value_will_do():
    class Sized(LRUCache):
        def getsizeof(self, value):
            return 5 if value else 4

    for key, old in product([None, "", 0, ()], [None, "", 0]):
        cache = Sized(10)
        cache.update([("other", "kept"), (key, old), (key, "new")])
        assert (dict(cache), cache.currsize) == ({"other": "kept", key: "new"}, 10)


def test_a_refused_value_changes_nothing():
    for kind, key, new in product(KINDS, (1, 2), (7, -1)):
        cache = filled(kind, 6, [2, 3])
        with pytest.raises(ValueError):
            cache[key] = new
        assert (dict(cache), cache.currsize) == ({0: 2, 1: 3}, 5)


def test_without_getsizeof_every_item_counts_as_one():
    for kind in KINDS:
        cache = filled(kind, 2, "ab", None)
        cache[1] = "longer"
        assert (cache.evicted, cache.currsize) == ([], 2)
        cache[2] = "c"
        assert (len(cache.evicted), cache.currsize, len(cache)) == (1, 2, 2)


def test_a_subclass_may_evict_several_items_at_once_and_return_nothing():
    class Hasty(LRUCache):
        def popitem(self):
            for key in list(self)[:2]:
                del self[key]

    for key, new in product("abcde", range(1, 11)):
        cache = Hasty(10, getsizeof=int)
        cache.update(a=4, b=3, c=1, d=1, e=1)
        cache[key] = new
        assert cache[key] == new
        assert cache.currsize == sum(cache.values()) <= 10, (key, new)


def test_reads_decide_what_goes_and_the_growing_key_keeps_its_uses():
    for kind in (LFUCache, LRUCache, TTLCache, TLRUCache):
        cache = filled(kind, 8, [2, 2, 2, 2])
        for key in (0, 2, 2, 3, 3, 3):
            cache[key]
        cache[3] = 4
        assert [cache.popitem()[0] for _ in range(3)] == [0, 2, 3], kind


def test_a_random_cache_evicts_what_its_choice_picks():
    cache = RRCache(6, choice=max, getsizeof=int)
    cache.update(a=2, c=2, b=2)
    cache["a"] = 4
    assert dict(cache) == {"a": 4, "b": 2}


def test_an_expired_item_takes_no_room_and_gives_none():
    clock = [0]
    lifetimes = {TTLCache: 10, TLRUCache: lambda key, value, now: now + 10}
    for (kind, life), (key, new, wanted) in product(
        lifetimes.items(),
        [("a", 3, {"a": 3, "b": 3}), ("a", 4, {"a": 4}), ("b", 6, {"b": 6})],
    ):
        clock[0] = 0
        cache = kind(6, life, lambda: clock[0], int)
        for name, clock[0] in (("a", 0), ("b", 5)):
            cache[name] = 3
        clock[0] = 12
        cache[key] = new
        assert (dict(cache), cache.currsize) == (wanted, sum(wanted.values())), (kind, key, new)
        clock[0] = 20
        assert dict(cache) == {key: new}, (kind, key, new)


def test_a_refused_value_is_not_a_use():
    for kind, new in product([FIFOCache, LRUCache, TTLCache, TLRUCache], (7, "no size")):
        cache = filled(kind, 6, [2, 3])
        with pytest.raises(ValueError):
            cache[0] = new
        assert [cache.popitem(), cache.popitem()] == [(0, 2), (1, 3)], (kind, new)


def test_a_long_history_agrees_with_a_simple_model():
    for kind in (FIFOCache, LRUCache, TTLCache, TLRUCache):
        # `held` is in the order of eviction.
        rng, cache, held = random.Random(1), filled(kind, 20, []), {}
        for step in range(800):
            key, move = (rng.randrange(7),), rng.choice(["store"] * 5 + ["read", "pop"])
            if move == "store":
                held.pop(key, None)
                cache[key] = held[key] = rng.choice([0, 0.5, 1, 2, 3, 4, 5, 8, 20])
                while sum(held.values()) > 20:
                    del held[next(iter(held))]
            elif move == "pop":
                assert cache.pop(key, None) == held.pop(key, None), (kind, step)
            elif key in held:
                held[key] = held[key] if kind is FIFOCache else held.pop(key)
                assert cache[key] == held[key], (kind, step)
            if step % 200 == 99:
                cache.clear()
                held.clear()
            if step % 200 == 199:
                cache = copy.deepcopy(cache)
            assert (sorted(cache), cache.currsize) == (sorted(held), sum(held.values())), (
                kind,
                step,
            )


def test_a_replacement_that_fits_keeps_its_place_and_reads_or_deletes_nothing():
    def fail(cache, key):
        pytest.fail(f"{key!r} was read or deleted")

    for kind, new in product(KINDS, (1, 2, 3, 8)):
        careful = type("Careful", (kind,), {"__delitem__": fail, "__getitem__": fail})
        cache = careful(10, getsizeof=int, **OPTIONS.get(kind, {}))
        cache.update([(0, 2), (1, 2), (0.0, new)])
        assert (len(cache), cache.currsize) == (2, new + 2), kind
        assert kind in KINDS[-2:] or repr(list(cache)) == "[0, 1]", kind


def test_an_eviction_that_fails_leaves_the_old_value():
    def popitem(cache):
        if "spare" not in cache:
            raise error("pinned")
        return "spare", cache.pop("spare")

    for kind, error, spare in product(KINDS, (KeyError, OSError), ({}, {"spare": 1})):
        pinned = type("Pinned", (kind,), {"popitem": popitem})
        cache = pinned(6, getsizeof=int, **OPTIONS.get(kind, {}))
        cache.update(spare, b=2, a=3)
        with pytest.raises(error, match="pinned"):
            cache["b"] = 5
        assert kind in KINDS[-2:] or next(iter(cache)) == "b", kind
        assert (cache["a"], cache["b"], cache.currsize) == (3, 2, sum(cache.values())), kind
        del cache["b"]
        assert cache.currsize == sum(cache.values()), kind


def test_sizes_may_be_huge_or_exact_and_the_limit_endless():
    for unit in (10**20 + 1, Fraction(1, 10)):
        for room, keys in [
            (float("inf"), [0, 1]),
            (3 * unit, [0, 1]),
            (3 * unit - Fraction(1, 10**30), [1]),
        ]:
            cache = filled(LRUCache, room, [unit, unit], abs)
            cache[1] = 2 * unit
            assert (sorted(cache), cache.currsize) == (keys, sum(cache.values())), room
    assert list(filled(LRUCache, 0, [0, 0])) == [0, 1]


def test_a_large_cache_touches_only_the_items_that_it_must():
    def counted(name):
        return lambda *args: touched.append(name) or getattr(int, name)(*args)

    names = ["__add__", "__radd__", "__eq__", "__hash__"]
    touched, number = [], type("Number", (int,), {name: counted(name) for name in names})
    cache = filled(LRUCache, 1500, [], number)
    cache.update((number(key), 1) for key in range(1500))
    touched.clear()
    cache.update([(number(1499), 2), (number(1499), 1), (number(1500), 2)])
    assert (cache.evicted, len(touched) < 300) == ([0, 1], True)
    cache[700] = 1401
    assert (len(cache), cache.currsize) == (99, 1500)
