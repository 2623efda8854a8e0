import gc
import pickle
import random
import weakref
from datetime import datetime, timedelta
from itertools import count, permutations, product

import pytest
from cachetools import TLRUCache, cached


def make(room=9, kind=TLRUCache, **options):
    """A value is its own lifetime in seconds. `clock[0]` is the time."""
    clock = [100]
    return kind(room, lambda key, life, now: now + life, lambda: clock[0], **options), clock


def assert_holds(cache, wanted, case=None):
    for key in "abcd":
        assert (key in cache, cache.get(key)) == (key in wanted, wanted.get(key)), case
        if key not in wanted:
            with pytest.raises(KeyError):
                cache[key]
    assert sorted(cache) == sorted(wanted), case
    assert (len(cache), cache.currsize) == (len(wanted), len(wanted)), case


def test_an_expired_value_takes_the_old_one_with_it():
    for lives, key, dead in product(product((2, 5), repeat=3), "abcd", (0, -0.5, -200)):
        cache, _ = make()
        wanted = dict(zip("abc", lives, strict=True))
        cache.update(wanted)
        cache[key] = dead
        wanted.pop(key, None)
        assert_holds(cache, wanted, (lives, key, dead))


def test_the_room_of_the_old_value_is_free_again():
    cache, _ = make(10, getsizeof=abs)
    cache.update(a=2, b=5, c=3)
    cache.update(b=-1)
    cache["d"] = 5
    assert cache.currsize == 10
    assert [cache.popitem()[0] for _ in range(3)] == ["a", "c", "d"]


def test_the_other_items_run_out_on_time():
    orders = [*permutations(range(1, 5)), *([1 + n * k % 13 for n in range(13)] for k in (3, 5, 8))]
    for lives in orders:
        for gone in lives:
            cache, clock = make(20)
            cache.update(zip(lives, lives, strict=True))
            cache[gone] = 0
            for passed in range(1, len(lives) + 1):
                clock[0] += 1
                assert len(cache) == sum(gone != life > passed for life in lives), (lives, gone)


def test_any_key_and_any_old_value_are_removed():
    start = datetime(2030, 1, 1)
    for key, old in product([None, 0, "", (), "é"], [None, 0, "", "token"]):
        cache = TLRUCache(2, lambda _, new, now: now + timedelta(new != "dead"), lambda: start)
        cache[key] = old
        assert cache[key] == old
        cache[key] = "dead"
        assert (key in cache, len(cache)) == (False, 0), (key, old)


def test_a_live_value_replaces_the_old_one_in_place():
    class Careful(TLRUCache):
        def __delitem__(self, key):
            pytest.fail(f"{key!r} was deleted")

    cache, _ = make(10, Careful, getsizeof=abs)
    cache.update([("a", 5), ("b", 5), ("a", 0.001)])
    with pytest.raises(ValueError):
        cache["b"] = 11
    assert dict(cache) == {"a": 0.001, "b": 5}


def test_a_failing_ttu_leaves_the_old_value():
    clock = [0]
    cache = TLRUCache(2, lambda key, value, now: value["ends"], lambda: clock[0], len)
    cache["a"] = {"ends": 5}
    with pytest.raises(KeyError, match="ends"):
        cache["a"] = {}
    assert cache["a"] == {"ends": 5}
    clock[0] = 5
    assert "a" not in cache


def test_an_assignment_asks_the_timer_and_ttu_once_and_loads_nothing():
    class Loading(TLRUCache):
        def __missing__(self, key):
            pytest.fail(f"{key!r} was looked up")

    asked, ticks = [], count()
    cache = Loading(2, lambda key, life, now: asked.append(now) or now + life, ticks.__next__)
    for life in (0, 9, 9, 0, 0, 1, 0):
        cache["a"] = life
    assert (asked, next(ticks)) == (list(range(7)), 7)


def test_a_function_whose_results_have_expired_is_called_each_time():
    cache, _ = make()
    calls = []
    lifetime = cached(cache)(lambda life: calls.append(life) or life)
    assert [lifetime(life) for life in (0, 0, 5, 5)] == [0, 0, 5, 5]
    assert calls == [0, 0, 5]


def test_each_view_is_right_when_it_is_the_first_to_be_asked():
    for view, wanted in [
        (list, ["b"]),
        (len, 1),
        (lambda cache: cache.currsize, 1),
        (lambda cache: cache.popitem(), ("b", 2)),
        (lambda cache: "'a'" in repr(cache), False),
        (lambda cache: cache.setdefault("a", 7), 7),
    ]:
        cache, _ = make()
        cache.update([("a", 5), ("b", 2), ("a", 0)])
        assert view(cache) == wanted


def test_neither_the_old_value_nor_the_expired_one_is_kept_alive():
    class Token:
        def __init__(self, ends):
            self.ends = ends
            tokens.add(self)

    tokens, cache = weakref.WeakSet(), TLRUCache(3, lambda key, token, now: token.ends, lambda: 0)
    cache.update([("b", Token(2)), ("a", Token(5)), ("a", Token(0))])
    assert len(cache) == 1
    if len(tokens) > 1:
        gc.collect()
    assert [token.ends for token in tokens] == [2]
    for number in range(100):
        key = Token(0)
        cache.update([(key, Token(5))] * (number % 2) + [(key, Token(0))])
    if len(tokens) > 10:
        gc.collect()
    assert len(tokens) <= 10, "removed keys pile up"


def deadline(key, value, now):
    return value


def test_a_removed_key_stays_out_of_a_pickled_cache():
    cache = TLRUCache(3, deadline, int)
    cache.update([("b", 2), ("a", 5), ("a", 0)])
    twin = pickle.loads(pickle.dumps(cache))
    assert_holds(twin, {"b": 2})
    twin["b"] = 0
    assert_holds(twin, {})
    assert_holds(cache, {"b": 2})


def test_an_error_in_measuring_or_evicting_leaves_the_old_value():
    class Pinned(TLRUCache):
        def popitem(self):
            raise KeyError("pinned")

    cache, clock = make(10, Pinned, getsizeof={2: 2, 5: 5, 9: 9}.__getitem__)
    cache.update(a=2, b=5)
    for life in (3, 9):
        with pytest.raises(KeyError):
            cache["a"] = life
        assert (dict(cache), cache.currsize) == ({"a": 2, "b": 5}, 7)
    clock[0] += 2
    assert list(cache) == ["b"]


def test_deleting_an_expired_key_is_still_an_error():
    cache, clock = make()
    cache["a"] = 1
    clock[0] += 1
    for key in "ab":
        with pytest.raises(KeyError):
            del cache[key]


def test_a_long_history_agrees_with_a_simple_model():
    class Reporting(TLRUCache):
        def expire(self, time=None):
            pairs = list(super().expire(time))
            reported.extend(key for key, _ in pairs)
            return pairs

    rng, reported = random.Random(1), []
    cache, clock = make(120, Reporting, getsizeof=abs)
    held, lapsed = {}, set()  # `held` has each key's value and end, least recently used first.
    for step in range(3000):
        key, life = (rng.randrange(14),), rng.choice([0, -0.5, -200, *range(1, 25, 2)])
        move = rng.choice(["store"] * 9 + ["read", "read", "pop", "wait", "wait", "count"])
        if move == "store":
            if key in held and life > 0 and cache.currsize + life > 120:
                continue  # How a replacement makes room is another matter.
            cache[key] = life
            held.pop(key, None)
            lapsed.discard(key)
            if life > 0:
                held[key] = life, clock[0] + life
            while sum(size for size, _ in held.values()) > 120:
                del held[next(iter(held))]
        elif move == "read" and key in held:
            held[key] = held.pop(key)
            assert cache[key] == held[key][0], step
        elif move == "pop":
            assert cache.pop(key, None) == held.pop(key, [None])[0], step
        elif move == "wait":
            clock[0] += 1
            lapsed |= {key for key, (_, end) in held.items() if end <= clock[0]}
            held = {key: pair for key, pair in held.items() if key not in lapsed}
        elif move == "count":
            assert (len(cache), cache.currsize) == (len(held), sum(s for s, _ in held.values())), (
                step
            )
            assert lapsed <= set(reported), "an item ran out, and `expire` never reported it"
            lapsed, reported[:] = set(), []
            if held:
                assert cache.popitem()[0] == next(iter(held)), step
                del held[next(iter(held))]
        if step % 500 == 499:
            cache.clear()
            held, lapsed = {}, set()
        assert (sorted(cache), key in cache) == (sorted(held), key in held), step


def test_a_value_may_be_changed_and_assigned_again():
    class Token(list):
        __eq__ = __bool__ = None

    cache = TLRUCache(9, lambda key, token, now: token[0], lambda: 0, lambda token: token[1])
    token = Token([5, 3])
    cache.update(a=token, b=Token([5, 2]))
    token[:] = [0]  # It has expired, and can no longer be measured.
    cache["a"] = token
    assert (list(cache), cache.currsize) == (["b"], 2)


def test_an_assignment_does_not_go_through_the_other_items():
    def counted(name):
        return lambda *args: touched.append(name) or getattr(int, name)(*args)

    names = ["__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__", "__hash__"]
    touched, number = [], type("Number", (int,), {name: counted(name) for name in names})
    cache = TLRUCache(400, deadline, int)
    cache.update((number(key), number(key + 1)) for key in range(400))
    touched.clear()
    for key, end in product(range(5, 500, 50), (900, 0)):
        cache[number(key)] = number(end)
    assert len(touched) < 1500
