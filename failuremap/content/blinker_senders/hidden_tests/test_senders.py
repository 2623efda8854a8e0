"""Which senders count as the same one."""

import enum
import gc
import random
import sys
import weakref
from collections import UserString
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from blinker import Signal

# Some of these have the same hash, or look alike when they are printed.
VALUES = ["paid", "Paid", "paid ", "", "é" * 3, "e\u0301" * 3, "x" * 5000, "1000", "ANY", "None"]
VALUES += [1000, -1000, 1, -1, -2, 2**61 - 1, 2**61, 2**31 - 1, 10**30, 10**30 + 1]


def rebuilt(value):
    """An equal value in a new object, wherever Python will make one."""
    return value.encode().decode() if isinstance(value, str) else int(str(value))


def listener(sender, **extras):
    return sender, extras


def bystander(sender, **extras):
    return "heard"


def connected(sender):
    signal = Signal()
    signal.connect(listener, sender=sender)
    return signal


@dataclass(frozen=True)
class Shop:
    name: str

    def __call__(self, sender):
        return self

    def sell(self, sender):
        return self


def test_equal_strings_and_integers_are_one_sender_and_others_are_not():
    for wanted, sent in product(VALUES, VALUES):
        signal, sender = connected(wanted), rebuilt(sent)
        expected = [listener] if wanted == sent else []
        assert [one for one, _ in signal.send(sender)] == expected, (wanted, sent)
        assert list(signal.receivers_for(sender)) == expected, (wanted, sent)
        assert signal.has_receivers_for(sender) is bool(expected), (wanted, sent)


def test_disconnecting_goes_by_value_and_leaves_the_other_senders():
    for gone in VALUES:
        signal = Signal()
        for value in VALUES * 2:
            signal.connect(listener, sender=rebuilt(value))
        signal.disconnect(listener, sender=rebuilt(gone))
        calls = [len(signal.send(rebuilt(value))) for value in VALUES]
        assert calls == [int(value != gone) for value in VALUES], gone


def test_a_connection_outlives_the_string_that_it_was_made_with():
    signal = Signal()
    for number in range(300):
        signal.connect(listener, sender=f"order {number}")
    others = [f"other {number}" for number in range(300)]
    assert not any(signal.send(other) for other in others)
    assert all(signal.send(f"order {number}") for number in range(300))


def test_every_way_to_connect_and_send_goes_by_value():
    for value in "paid", 1000:
        signal = Signal()
        with signal.connected_to(listener, sender=value):
            assert len(signal.send(rebuilt(value))) == 1
        assert signal.send(value) == []

        @signal.connect_via(value)
        async def waiter(sender):
            return sender

        try:
            signal.send_async(rebuilt(value)).send(None)
        except StopIteration as end:
            assert end.value == [(waiter, value)]


def test_enum_members_count_as_their_values():
    state, code = enum.StrEnum("State", {"PAID": "paid"}), enum.IntEnum("Code", {"OK": 1000})
    mixed = enum.Enum("Mixed", {"PAID": "paid"}, type=str)
    for member in state.PAID, code.OK, mixed.PAID:
        assert connected(member).send(rebuilt(member.value)), member
        assert connected(rebuilt(member.value)).send(member), member


def test_receivers_get_the_very_sender_and_are_called_once():
    signal, sender = connected("paid"), rebuilt("paid")
    signal.connect(bystander)
    signal.connect(bystander, sender="paid")
    results = signal.send(sender, amount=0)
    assert len(results) == 2
    assert dict(results)[listener][0] is sender
    assert dict(results)[listener][1] == {"amount": 0}
    for other in 0, "", None, "unpaid":
        assert signal.send(other) == [(bystander, "heard")], other
    told = []
    for news in (signal.receiver_connected, signal.receiver_disconnected):
        news.connect(lambda _, **details: told.append(details["sender"]), weak=False)
    signal.disconnect(signal.connect(listener, sender), sender)
    assert [one is sender for one in told] == [True, True]
    assert connected("unpaid").send("paid") == connected("").send(0) == []


def test_other_senders_are_told_apart_even_if_they_are_equal():
    makers = [Shop, list, tuple, set, frozenset, dict.fromkeys, str.encode, float]
    for make in makers:
        first, second = make("1000"), make("1000")
        signal = connected(first)
        assert len(signal.send(first)) == 1, first
        assert signal.send(second) == [], first
        assert not signal.has_receivers_for(second), first
        assert signal.send("1000") == signal.send(1000) == [], first
        assert connected("1000").send(first) == connected(1000).send(first) == [], first
        signal.disconnect(listener, sender=second)
        assert len(signal.send(first)) == 1, first


def test_equal_receivers_are_told_apart_and_a_method_is_found_again():
    first, second, signal = Shop("a"), Shop("a"), Signal()
    for receiver in first, second, first.sell, second.sell, first.sell:
        signal.connect(receiver, sender="paid")
    assert len(signal.send("paid")) == 4
    signal.disconnect(first.sell)
    assert len(signal.send("paid")) == 3
    kept = first.sell
    assert connected(kept).send(first.sell)
    assert not connected(kept).send(second.sell)


def test_a_signal_keeps_no_object_alive():
    class Label(str):
        pass

    sender, receiver, label = Shop("sender"), Shop("receiver"), Label("only sent")
    signal = connected(sender)
    signal.connect(receiver, sender="paid")
    signal.send(sender)
    signal.connect(listener, sender=sender.sell)
    signal.send(label)
    connected(label).send(label)  # This signal is thrown away.
    watched = [weakref.ref(one) for one in (sender, receiver, label)]
    del sender, receiver, label
    gc.collect()
    assert [one() for one in watched] == [None, None, None]
    assert signal.send("paid") == []


def test_a_subclass_counts_as_its_value_however_it_prints_and_after_it_is_gone():
    for base, value, other in [(str, "paid", "unpaid"), (int, 1000, 1001)]:
        shown = dict.fromkeys(["__str__", "__repr__", "__format__"], lambda *given: "secret")
        kind = type("Masked", (base,), shown)
        signal = connected(kind(value))
        assert signal.send(rebuilt(value)) and signal.send(kind(value)), base
        assert signal.send(kind(other)) == signal.send("secret") == [], base
        signal.disconnect(listener, sender=kind(value))
        assert signal.send(value) == [], base


def test_very_large_integers_and_any_text_can_be_senders():
    for make in (lambda n: n**5000, lambda n: chr(0xD800 + n) * 2, lambda n: "\0" * n):
        signal = connected(make(10))
        assert (len(signal.send(make(10))), len(signal.send(make(11)))) == (1, 0)


def test_an_object_that_only_resembles_a_value_is_not_that_value():
    class Index:
        def __index__(self):
            return 1000

    plain = enum.Enum("Plain", {"PAID": "paid", "OK": 1000})
    for sender in (*plain, UserString("paid"), Fraction(1000), Index(), str, None):
        assert len(connected(sender).send(sender)) == 1, sender
        for value in ("paid", 1000):
            assert connected(sender).send(value) == connected(value).send(sender) == [], sender


def test_other_objects_are_neither_compared_nor_hashed():
    class Touchy:
        def __eq__(self, other):
            raise AssertionError("the sender was compared")

        def __hash__(self):
            raise AssertionError("the sender was hashed")

    sender = Touchy()
    signal = connected(sender)
    signal.connect(bystander, sender="paid")
    assert (len(signal.send(sender)), len(signal.send(Touchy()))) == (1, 0)


def test_two_signals_follow_a_long_mixture_of_changes():
    chance, signals, links = random.Random(1), [Signal(), Signal()], set()
    senders, shops = ["paid", "1000", 1000, 1001], [Shop(name) for name in "abc"]
    for step in range(400):
        side, shop, sender = chance.randrange(2), chance.randrange(3), chance.choice(senders)
        signal, roll = signals[side], chance.random()
        if roll < 0.55:
            signal.connect(shops[shop], sender=rebuilt(sender))
            links.add((side, shop, sender))
        elif roll < 0.85:
            signal.disconnect(shops[shop], sender=rebuilt(sender))
            links.discard((side, shop, sender))
        elif roll < 0.95:
            signal.disconnect(shops[shop])
            links = {link for link in links if link[:2] != (side, shop)}
        else:
            shops[shop] = Shop("abc"[shop])  # The old receiver dies.
            links = {link for link in links if link[1] != shop}
        for side, sender in product(range(2), senders):
            heard = sorted(one.name for one in signals[side].receivers_for(rebuilt(sender)))
            assert heard == ["abc"[n] for n in range(3) if (side, n, sender) in links], step


def test_a_new_object_does_not_inherit_the_receivers_of_a_dead_one():
    signal = Signal()
    shops = [Shop("old") for _ in range(50)]
    for shop in shops:
        signal.connect(listener, sender=shop)
    del shops, shop
    assert not any(map(signal.send, [Shop("new") for _ in range(200)]))


def test_a_signal_holds_neither_a_container_nor_a_number_that_was_only_sent():
    shop, number = Shop("inside"), rebuilt(10**20)
    signals, watched = [connected([shop]), connected((shop,))], weakref.ref(shop)
    del shop
    assert watched() is None
    holders = sys.getrefcount(number)
    signals[0].send(number)
    signals[0].has_receivers_for(number)
    after = sys.getrefcount(number)
    assert after == holders


def test_sending_does_not_compare_a_sender_with_all_the_others():
    class Counted(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            compared.append(other)
            return int(self) == other

    signal, compared = Signal(), []
    for number in range(1000, 1200):
        signal.connect(listener, sender=Counted(number))
    assert len(signal.send(Counted(1199))) == 1
    assert len(compared) < 2000
