import logging

import pytest
from tills import Catalogue, Declined, Till, Unavailable, UnknownItem
from tills.server import PriceServer

LOG = logging.Logger("tests", logging.CRITICAL)


@pytest.fixture
def server():
    return PriceServer({"tea": 240, "milk": 95, "jam": 310})


@pytest.fixture
def till(server):
    return Till(Catalogue(server.connect, LOG), LOG)


def test_baskets_are_added_up(till):
    for sale in range(10):
        assert till.ring_up(sale, ["tea"] * sale + ["milk"]) == 240 * sale + 95


def test_a_gift_card_must_cover_the_basket(till):
    assert till.ring_up(1, ["tea", "milk"], gift_card=335) == 335
    with pytest.raises(Declined):
        till.ring_up(2, ["tea", "milk"], gift_card=334)


def test_an_unknown_item_has_no_price(till):
    assert till.check_price(1, "jam") == 310
    assert till.check_price(2, "caviar") is None
    with pytest.raises(UnknownItem):
        till.ring_up(3, ["tea", "caviar"])


def test_a_timeout_is_retried(server, till):
    server.busy = True
    assert till.ring_up(1, ["jam", "milk"]) == 405


def test_a_server_that_is_down_is_reported():
    def refuse():
        raise ConnectionRefusedError

    with pytest.raises(Unavailable):
        Catalogue(refuse, LOG).price(1, "tea")
