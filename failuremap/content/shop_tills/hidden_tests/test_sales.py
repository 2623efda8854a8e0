"""Sales against a server of our own, which keeps count of what the client does to it."""

import logging
from collections import deque
from contextlib import suppress
from itertools import combinations, islice, product

import pytest
from tills import Catalogue, Declined, Till, Unavailable, UnknownItem

PRICES = {"tea": 240, "milk": 95, "jam": 310, "bag": 0, "coupon": -50, "smudge": "2#0"}


class Shop:
    """The reads and writes whose numbers are in `failing` raise an error."""

    def __init__(self, links=1, failing=(), error=TimeoutError):
        self.prices, self.failing, self.error = dict(PRICES), failing, error
        self.refusals, self.problems = 0, []
        self.sockets, self.traffic, self.logged, self.links = [], [], [], links
        log = logging.Logger("shop")
        log.handle = self.logged.append
        self.catalogue = Catalogue(self.connect, log, links)
        self.till = Till(self.catalogue, log)

    def connect(self):
        assert sum(one.is_open for one in self.sockets) < self.links, "too many open connections"
        if self.refusals:
            self.refusals -= 1
            raise ConnectionRefusedError
        self.sockets.append(Socket(self))
        return self.sockets[-1]

    def sell(self, basket, card=None):
        """Errors are kept, as a crash reporter would keep them. Sale numbers may repeat."""
        sale = 1 if self.links == 1 else len(self.traffic)
        try:
            return self.till.ring_up(sale, tuple(basket), card)
        except (Declined, UnknownItem, ValueError) as error:
            self.problems.append(error)
            if isinstance(error, UnknownItem):
                return f"unknown {error}"
            return "declined" if isinstance(error, Declined) else "garbled"

    def check_that_later_sales_are_right(self, after):
        self.failing = ()
        for number in range(2 * self.links):
            self.prices["tea"] = tea = 1000 + number
            assert list(self.catalogue.prices(1, ["tea", "milk"])) == [tea, 95], after
            assert self.till.check_price(1, "jam") == 310, after
            assert self.sell(["milk", "tea"]) == tea + 95, after


class Socket:
    def __init__(self, shop):
        self.shop, self.replies, self.is_open, self.failed = shop, deque(), True, False

    def use(self, what, error):
        assert self.is_open and not self.failed, "a closed or failed connection is used"
        self.shop.traffic.append(what)
        if len(self.shop.traffic) in self.shop.failing:
            self.failed = True
            raise error

    def write(self, line):
        self.use(line, self.shop.error())
        verb, code = line.split(" ")
        assert verb == "PRICE", "the server knows no other request"
        self.replies.append(str(self.shop.prices.get(code, "UNKNOWN")))

    def read(self):
        self.use("read", self.shop.error())
        assert self.replies, "the till hangs, waiting for a reply to nothing"
        return self.replies.popleft()

    def close(self):
        self.is_open = False


def expected(basket, card):
    total = 0
    for code in basket:
        if code not in PRICES:
            return f"unknown {code}"
        if code == "smudge":
            return "garbled"
        total += PRICES[code]
        if card is not None and total > card:
            return "declined"
    return total


def test_a_declined_card_does_not_affect_later_sales():
    for links, size, card in product([1, 3], [1, 2, 3, 40, 300], [0, 100, 250]):
        shop, basket = Shop(links), ["jam", "milk", "tea"] * size
        assert shop.sell(basket[::-1], card) == "declined"
        shop.check_that_later_sales_are_right((size, card))


def test_an_unknown_item_does_not_affect_later_sales():
    for links, place in product([1, 3], range(4)):
        shop, basket = Shop(links), ["jam", "milk", "tea"]
        basket.insert(place, "caviar")
        assert shop.sell(basket) == "unknown caviar"
        shop.check_that_later_sales_are_right(basket)


def test_a_caller_may_stop_after_any_number_of_prices():
    for links, taken in product([1, 2], range(4)):
        shop = Shop(links)
        for _ in range(5):
            found = list(islice(shop.catalogue.prices(1, ["jam", "milk", "jam"]), taken))
            assert found == [310, 95, 310][:taken]
        shop.check_that_later_sales_are_right(taken)


def test_a_garbled_reply_spoils_only_its_own_sale():
    shop = Shop()
    for reply in "2#0", "", "2.5":
        shop.prices["soup"] = reply
        assert shop.sell(["tea", "soup", "jam", "soup", "milk"]) == "garbled"
        shop.check_that_later_sales_are_right("a garbled reply")


def test_every_sale_in_a_long_day_ends_at_its_first_problem_or_with_its_total():
    shop = Shop(links=2)
    for size, card in product(range(4), [None, 0, 240, 300]):
        for basket in product(["tea", "milk", "bag", "coupon", "caviar", "smudge"], repeat=size):
            assert shop.sell(basket, card) == expected(basket, card), (basket, card)


def test_a_connection_that_fails_at_any_point_changes_no_outcome():
    baskets = [["tea", "milk", "jam"], ["milk", "caviar", "jam", "tea"]]
    for basket, card, step, links in product(baskets, [None, 0, 300], range(1, 9), [1, 2]):
        shop = Shop(links, failing={step})
        assert shop.sell(basket, card) == expected(basket, card), (basket, card, step)
        shop.check_that_later_sales_are_right((basket, card, step))


def test_two_failures_of_any_kind_during_two_sales_change_no_outcome():
    sales = [(["jam", "tea", "milk"], card) for card in (None, 0)]
    sales += [(["tea", code, "milk"], None) for code in ("caviar", "smudge")]
    errors = [TimeoutError, ConnectionResetError, OSError]
    for (basket, card), steps, error in product(sales, combinations(range(1, 13), 2), errors):
        shop = Shop(failing=steps, error=error)
        assert shop.sell(basket, card) == expected(basket, card), (basket, card, steps)
        assert shop.sell(["milk", "jam"]) == 405, (basket, card, steps)


def test_a_lookup_has_three_tries_even_if_each_gets_a_little_further():
    class SecondReads:
        def __contains__(self, number):
            return shop.traffic[-2:] == ["read", "read"]

    shop = Shop(failing=SecondReads())
    with pytest.raises(Unavailable):
        shop.sell(["tea"] * 9)
    assert len(shop.sockets) == 3
    shop.check_that_later_sales_are_right("an outage")


def test_a_server_that_refuses_connections_spoils_no_other_sale():
    for basket, card in (["jam", "tea"], 0), (["caviar", "tea"], None):
        shop = Shop()
        for _ in range(3):
            shop.refusals = 2
            assert shop.sell(basket, card) == expected(basket, card)
        shop.refusals = 0
        shop.check_that_later_sales_are_right("refusals")
    shop = Shop()
    shop.refusals = 3
    with pytest.raises(Unavailable):
        shop.sell(["tea"])
    shop.check_that_later_sales_are_right("an outage")


def test_three_tries_are_made_and_each_failure_is_logged():
    assert Shop(failing={1, 2}).sell(["tea"]) == 240
    shop = Shop(failing={1, 2, 3})
    with pytest.raises(Unavailable):
        shop.sell(["tea"])
    assert sum(record.levelno == logging.ERROR for record in shop.logged) == 3
    shop.check_that_later_sales_are_right("an outage")


def test_a_basket_is_sent_whole_and_connections_are_kept():
    shop = Shop(links=3)
    for _ in range(10):
        shop.traffic.clear()
        assert shop.sell(["tea", "jam"], 999) == 550 and shop.till.check_price(1, "bag") == 0
        assert shop.traffic == ["PRICE tea", "PRICE jam", "read", "read", "PRICE bag", "read"]
    assert shop.sell([]) == 0 and len(shop.sockets) <= 3
    assert all(socket.is_open for socket in shop.sockets)


def test_a_long_basket_is_sent_whole_too():
    for card in None, 0, 10**6:
        shop, basket = Shop(), [f"item{n}" for n in range(1200)]
        shop.prices |= dict.fromkeys(basket, 1)
        assert shop.sell(basket, card) == ("declined" if card == 0 else 1200)
        assert shop.traffic.index("read") == 1200


def test_a_sale_that_ends_early_costs_at_most_one_connection():
    for basket in ["jam", "tea", "milk"], ["caviar", "tea", "milk"]:
        shop = Shop(links=3)
        shop.check_that_later_sales_are_right("nothing")
        before = len(shop.sockets)
        shop.sell(basket, 0)
        shop.check_that_later_sales_are_right(basket)
        assert len(shop.sockets) <= before + 1, basket


def test_lookups_that_overlap_each_get_their_own_prices():
    shop = Shop(links=2)
    slow = shop.catalogue.prices(1, ["jam", "milk", "jam", "caviar"])
    for pence in 310, 95, 310:
        assert next(slow) == pence
        assert shop.sell(["tea", "milk", "milk"], 0) == "declined"
        assert shop.sell(["milk", "milk"]) == 190
    with pytest.raises(UnknownItem):
        next(slow)


def test_a_lookup_that_is_dropped_late_disturbs_no_other():
    shop = Shop(links=2)
    first = shop.catalogue.prices(1, ["jam", "milk", "jam"])
    second = shop.catalogue.prices(2, ["tea", "bag", "milk"])
    assert (next(first), next(second)) == (310, 240)
    with suppress(Unavailable):  # But it may not open a third connection.
        assert shop.sell(["milk"]) == 95
    del first
    assert shop.sell(["tea", "jam"]) == 550
    assert list(second) == [0, 95]
    shop.check_that_later_sales_are_right("overlapping lookups")


def test_every_connection_is_logged_when_it_opens_and_when_it_closes():
    shop = Shop(failing={2})
    for basket in ["jam", "tea"], ["caviar", "tea"], ["bag"]:
        shop.sell(basket, 0)
    lines = [record.getMessage() for record in shop.logged]
    assert sum(line.endswith(" opened") for line in lines) == len(shop.sockets)
    closed = [socket for socket in shop.sockets if not socket.is_open]
    assert sum(line.endswith(" closed") for line in lines) == len(closed)
    assert lines.count("sale=1 gift card declined") == 1
    assert lines.count("sale=1 begun with 2 items") == 2


def test_requests_and_replies_are_still_logged():
    shop = Shop()
    shop.sell(["jam"])
    lines = "\n".join(record.getMessage() for record in shop.logged)
    assert all(part in lines for part in ["sent PRICE jam", "got 310", "paid 310"])
