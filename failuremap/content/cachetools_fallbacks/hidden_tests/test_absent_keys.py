import copy
import gc
import pickle
import random
import weakref
from itertools import product

import pytest
from cachetools import Cache, FIFOCache, LFUCache, LRUCache, MRUCache, RRCache, TTLCache

KINDS = [Cache, FIFOCache, LFUCache, LRUCache, MRUCache, RRCache, TTLCache]
OPTIONS = {
    RRCache: {"choice": lambda keys: sorted(keys)[0]},
    TTLCache: {"ttl": 9, "timer": lambda: 0},
}


def make(kind, room, on_miss=lambda cache, key: "unknown", **options):
    subclass = type("Fallback", (kind,), {"__missing__": on_miss})
    return subclass(room, **OPTIONS.get(kind, {}), **options)


def drained(cache):
    """The keys in the order of eviction."""
    keys = [cache.popitem()[0] for _ in range(len(cache))]
    assert (len(cache), cache.currsize) == (0, 0)
    with pytest.raises(KeyError):
        cache.popitem()
    return keys


def load(cache, key):
    cache[key] = key
    return key


def test_every_kind_of_cache_can_evict_after_a_miss():
    for kind, answer in product(KINDS, ["unknown", None, 0, False]):
        cache = make(kind, 2, lambda cache, key, answer=answer: answer)
        for number in range(6):
            assert cache["absent"] is cache["absent"] is cache[number] is answer, kind
            cache[number] = answer
            assert len(cache) == min(number + 1, 2), kind
        assert "absent" not in drained(cache), kind


def test_a_miss_does_not_change_what_is_evicted_later():
    moves = [("read", "a"), ("read", "b"), ("store", "a"), ("store", "b")]
    for kind, history in product([LFUCache, LRUCache, MRUCache], product(moves, repeat=4)):
        cache, never_missed = make(kind, 2), kind(2)
        for move, key in [("store", "c"), *history]:
            if move == "store":
                cache[key] = never_missed[key] = key
            else:
                assert cache[key] == never_missed.get(key, "unknown"), (kind, history)
        assert drained(cache) == drained(never_missed), (kind, history)


def test_a_key_that_was_not_stored_is_not_kept_alive():
    class Key:
        pass

    caches, keys = [make(kind, 2) for kind in KINDS], weakref.WeakSet()
    key = Key()
    keys.add(key)
    for cache in caches:
        cache[key]
    for kind in KINDS:
        caches.append(make(kind, 2, Cache.__missing__))
        with pytest.raises(KeyError):
            caches[-1][key]
    del key
    if keys:
        gc.collect()
    assert len(keys) == 0


def test_the_answer_to_a_miss_is_not_stored_and_is_asked_for_once():
    for kind in KINDS:
        asked = []
        cache = make(kind, 1, lambda cache, key, asked=asked: asked.append(key) or len(asked))
        cache["a"] = "kept"
        assert [cache["x"], cache["x"], cache["a"]] == [1, 2, "kept"], kind
        assert (cache.get("x"), cache.pop("x", 5), "x" in cache) == (None, 5, False), kind
        for remove in (cache.pop, cache.__delitem__):
            with pytest.raises(KeyError):
                remove("x")
        assert (dict(cache), asked) == ({"a": "kept"}, ["x", "x"]), kind


def test_missing_may_store_a_key_and_then_push_it_out():
    for kind in KINDS:
        cache = make(kind, 1, lambda cache, key: [load(cache, key), load(cache, key + 1)][0])
        assert [cache[10], cache[20], cache[30]] == [10, 20, 30], kind
        assert drained(cache) == [31], kind


def test_an_error_in_missing_comes_through_and_leaves_no_trace():
    for kind, error in product(KINDS, [KeyError, OSError]):

        def fail(cache, key, error=error):
            raise error("no such page")

        cache = make(kind, 1, fail)
        with pytest.raises(error, match="no such page"):
            cache["x"]
        cache.update(a=1, b=2, c=3)
        assert drained(cache) == ["c"], kind


def test_a_hit_still_counts_as_a_use():
    for key, value in product(["a", "", None, 0], ["unknown", None, 0]):
        for kind, first_out in [(LRUCache, "b"), (LFUCache, "b"), (FIFOCache, key)]:
            for cache in (make(kind, 2), kind(2)):
                cache.update([(key, value), ("b", 1)])
                assert cache[key] is value
                assert drained(cache)[0] == first_out, (kind, key, value)
        for cache in (make(MRUCache, 3), MRUCache(3)):
            cache.update([("b", 1), (key, value), ("c", 1)])
            assert cache.get(key, "absent") is value
            assert drained(cache)[0] == key, (key, value)


def test_a_read_whose_key_missing_stores_still_counts_as_a_use():
    def load_two(cache, key):
        load(cache, key)
        load(cache, "next")
        return key

    for kind, place in [(LRUCache, -1), (LFUCache, -1), (MRUCache, 0)]:
        cache = make(kind, 3, load_two)
        cache["old"] = 1
        assert cache["read"] == "read"
        assert drained(cache)[place] == "read", kind


def test_missing_may_read_other_absent_keys():
    def count_up(cache, key):
        value = cache[key - 1] + 1 if key else 0
        return load(cache, key) if key % 2 else value

    for kind in KINDS:
        cache = make(kind, 9, count_up)
        assert [cache[4], cache[4], cache[6]] == [4, 4, 6], kind
        assert sorted(drained(cache)) == [1, 3, 5], kind


def test_missing_may_come_from_a_mixin_or_remove_other_keys():
    class Forgetful:
        def __missing__(self, key):
            return self.pop("a", "unknown")

    for kind in KINDS:
        parent = type("Parent", (Forgetful, kind), {})
        cache = type("Child", (parent,), {})(2, **OPTIONS.get(kind, {}))
        cache.update(a=1, b=2)
        assert [cache["x"], cache["x"], cache["a"]] == [1, "unknown", "unknown"], kind
        assert drained(cache) == ["b"], kind


def test_an_expired_key_is_absent_and_a_live_one_is_used():
    clock = [0]
    kind = type("Fallback", (TTLCache,), {"__missing__": lambda cache, key: "unknown"})
    cache = kind(3, ttl=5, timer=lambda: clock[0])
    cache["old"] = 1
    clock[0] = 4
    cache.update(a=2, b=3)
    clock[0] = 6
    assert [cache["old"], cache["a"], cache["x"]] == ["unknown", 2, "unknown"]
    assert drained(cache) == ["b", "a"]


def test_a_read_does_not_go_through_the_other_keys():
    touched = []

    class Key(int):
        def __eq__(self, other):
            touched.append(self)
            return int(self) == other

        def __hash__(self):
            touched.append(self)
            return int(self)

    for kind in KINDS:
        cache = make(kind, 100)
        cache.update((Key(number), number) for number in range(100))
        touched.clear()
        assert [cache[Key(99)], cache[Key(100)]] == [99, "unknown"]
        assert len(touched) < 50, kind


class Answer:
    """A value that can be neither compared nor tested, like a NumPy array."""

    __eq__ = __bool__ = None


def test_a_long_history_agrees_with_a_simple_model():
    def use(key):
        uses[key] = uses[key] + 1 if kind is FIFOCache else uses.pop(key) + 1

    def store(key):
        cache[key] = Answer()
        uses[key] = uses.pop(key, 0) + 1
        if kind is MRUCache:  # Where it puts a new key that was never read is left open.
            read(key)

    def read(key):
        assert isinstance(cache[key], Answer)
        if key in uses:
            use(key)

    def remove(key):
        assert (cache.pop(key, None) is None) == (uses.pop(key, None) is None)

    def on_miss(cache, key):
        rng.choice([store, store, remove, read, id, id])(rng.choice([key, (rng.randrange(9),)]))
        return Answer()

    def popitem(cache):
        key, value = kind.popitem(cache)
        wanted = {LFUCache: [one for one in uses if uses[one] == min(uses.values())]}
        assert key in wanted.get(kind, [list(uses)[-(kind is MRUCache)]]), (kind, key, uses)
        del uses[key]
        return key, value

    for kind, size in product([FIFOCache, LFUCache, LRUCache, MRUCache], [None, lambda value: 2]):
        # `uses` counts the uses of each stored key, and has the oldest first.
        rng, uses, cache = random.Random(1), {}, make(kind, 6, on_miss, getsizeof=size)
        type(cache).popitem = popitem
        for _ in range(600):
            rng.choice([read, read, read, store, store, remove])((rng.randrange(9),))
            assert sorted(cache) == sorted(uses), kind


def test_time_goes_on_in_missing_and_only_storing_starts_a_lifetime():
    def slow_load(cache, key):
        clock[0] += 10
        return load(cache, key)

    clock = [0]
    cache = type("Slow", (TTLCache,), {"__missing__": slow_load})(2, 5, lambda: clock[0])
    for _ in ("absent", "expired"):
        for seconds in (0, 2, 2):
            clock[0] += seconds
            assert (cache["a"], list(cache)) == ("a", ["a"])
        clock[0] += 2
        assert ("a" in cache, len(cache), cache.get("a")) == (False, 0, None)
    assert clock == [32]


def test_a_copy_counts_its_own_reads():
    for kind, wanted in [(LRUCache, "b"), (LFUCache, "b"), (MRUCache, "a")]:
        for copier in (copy.deepcopy, lambda cache: pickle.loads(pickle.dumps(cache))):
            cache = kind(2)
            cache.update(a=1, b=2)
            cache["b"]
            twin = copier(cache)
            twin["a"], twin["a"]
            assert (drained(twin)[0], drained(cache)[1]) == (wanted, wanted), kind
