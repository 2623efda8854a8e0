from shop.prices import price


def test_boxes():
    assert (price(6), price(7)) == (2, 4)
