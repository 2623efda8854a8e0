"""Which senders count as the same one."""

import enum
import gc
import weakref
from dataclasses import dataclass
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
    signal.send(label)
    watched = [weakref.ref(one) for one in (sender, receiver, label)]
    del sender, receiver, label
    gc.collect()
    assert [one() for one in watched] == [None, None, None]
    assert signal.send("paid") == []
