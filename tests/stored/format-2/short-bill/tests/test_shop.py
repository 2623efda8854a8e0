from shop import prices


def test_a_box_costs_something():
    assert prices.price(6) > 0
