import gc
import pickle
import weakref
from datetime import datetime, timedelta
from itertools import count, product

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


def test_only_the_last_assignment_counts_as_time_passes():
    moves = [("a", 0), ("a", 1), ("a", 5), ("b", 3), ("wait", 2)]
    for history in product(moves, repeat=4):
        cache, clock = make()
        cache["c"] = 4
        ends = {"c": 104}
        for key, seconds in history:
            if key == "wait":
                clock[0] += seconds
            else:
                cache[key] = seconds
                ends[key] = clock[0] + seconds
        for _ in range(4):
            alive = sorted(key for key in ends if ends[key] > clock[0])
            assert (sorted(cache), len(cache)) == (alive, len(alive)), history
            assert [key for key in "abc" if key in cache] == alive, history
            clock[0] += 2


def test_the_room_of_the_old_value_is_free_again():
    cache, _ = make(10, getsizeof=abs)
    cache.update(a=2, b=5, c=3)
    cache.update(b=-1)
    cache["d"] = 5
    assert cache.currsize == 10
    assert [cache.popitem()[0] for _ in range(3)] == ["a", "c", "d"]


def test_an_expired_value_needs_no_room():
    for dead in (-1, -50):
        cache, _ = make(10, getsizeof=abs)
        cache.update(a=4, b=6)
        cache["c"] = dead
        assert dict(cache) == {"a": 4, "b": 6}
        cache["b"] = dead
        assert (dict(cache), cache.currsize) == ({"a": 4}, 4)


def test_the_other_items_keep_their_order_and_their_lifetimes():
    for gone in range(12):
        cache, clock = make(20)
        lives = {key: 1 + key * 5 % 12 for key in range(12)}
        cache.update(lives)
        cache[gone] = 0
        del lives[gone]
        for passed in range(1, 8):
            clock[0] += 1
            assert len(cache) == sum(life > passed for life in lives.values()), gone
        left = [pair for pair in lives.items() if pair[1] > 7]
        assert [cache.popitem() for _ in left] == left


def test_a_removed_key_is_gone_for_every_method():
    cache, clock = make()
    cache.update([("b", 2), ("a", 5), ("a", 0)])
    assert cache.pop("a", "absent") == "absent"
    with pytest.raises(KeyError):
        del cache["a"]
    assert cache.setdefault("a", 7) == 7
    clock[0] += 6
    assert list(cache.expire()) == [("b", 2)]
    assert_holds(cache, {"a": 7})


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
    cache = TLRUCache(2, lambda key, value, now: value["ends"], lambda: 0)
    cache["a"] = {"ends": 5}
    with pytest.raises(KeyError, match="ends"):
        cache["a"] = {}
    assert cache["a"] == {"ends": 5}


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


def test_an_equal_key_is_the_same_key():
    cache, _ = make()
    cache.update([((1, "a"), 5), ((2, "a"), 5), ((1.0, "a"), 0)])
    assert (list(cache), len(cache)) == ([(2, "a")], 1)


def test_the_other_items_keep_the_order_of_their_last_use():
    for key in "abcde":
        cache, _ = make(4)
        cache.update(a=3, b=9, c=1, d=5)
        cache["b"], cache["a"]
        cache[key] = 0
        wanted = [other for other in "cdba" if other != key]
        assert [cache.popitem()[0] for _ in wanted] == wanted, key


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
