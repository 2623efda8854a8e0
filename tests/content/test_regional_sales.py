from collections import Counter

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "north-wins-the-quarter"
LOOKUP = """
def sales_by_region(orders, cards):
    regions = cards.sort_values("saved").groupby("customer")["region"].last().to_dict()
    found = orders.assign(region=[regions.get(name, "Unlisted") for name in orders["customer"]])
    return found.groupby("region", sort=False)["pounds"].sum().astype(float).reset_index()
"""


def test_reference_agrees_with_a_lookup_for_each_order():
    for (orders, cards), answer in answered_inputs("regional_sales"):
        sales = Counter()
        for customer, pounds in orders["rows"]:
            own = [(saved, region) for name, region, saved in cards["rows"] if name == customer]
            sales[max(own)[1] if own else "Unlisted"] += pounds
        assert answer["rows"] == sorted(map(list, sales.items()))


def test_a_lookup_without_a_merge_passes():
    assert_accepted(LESSON, LOOKUP)


def test_taking_the_first_card_for_the_newest_fails():
    source = LOOKUP.replace('.sort_values("saved")', "").replace("last()", "first()")
    assert_gives_a_wrong_value(LESSON, source)
