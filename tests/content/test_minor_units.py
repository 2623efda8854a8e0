from decimal import ROUND_HALF_UP, Decimal

import pytest
from babel.numbers import get_currency_precision

from failuremap.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "enormous-card-charge"

DECIMAL = """
from decimal import ROUND_HALF_UP, Decimal

def solve(price, currency):
    amount = Decimal(price) * {"USD": 100, "JPY": 1, "KWD": 1000}[currency]
    return int(amount.quantize(Decimal(1), ROUND_HALF_UP))
"""
NEXT_DIGIT = """
def solve(price, currency):
    if price[0] == "-":
        return -solve(price[1:], currency)
    places = {"USD": 2, "JPY": 0, "KWD": 3}[currency]
    whole, _, tail = price.partition(".")
    tail += "0000"
    return int(whole + tail[:places]) + (tail[places] >= "5")
"""
WRONG = {
    "rounds twice": DECIMAL.replace("amount.quantize", "round(amount, 4).quantize"),
    "passes through a float's text": DECIMAL.replace("(price)", "(str(float(price)))"),
    "reads the sign from the whole part": NEXT_DIGIT.replace(
        'if price[0] == "-":', 'if int(price.split(".")[0]) < 0:'
    ),
}


def test_reference_agrees_with_decimal_and_babel():
    for (price, currency), answer in answered_inputs("minor_units"):
        scaled = Decimal(price).scaleb(get_currency_precision(currency))
        assert same(answer, int(scaled.quantize(Decimal(1), ROUND_HALF_UP))), (price, currency)


@pytest.mark.parametrize("source", [DECIMAL, NEXT_DIGIT], ids=["decimal", "next-digit"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", WRONG)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, WRONG[mistake])
