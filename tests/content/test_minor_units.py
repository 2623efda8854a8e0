from decimal import ROUND_HALF_UP, Decimal

import pytest
from babel.numbers import get_currency_precision

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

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
    "the result passes through a float": DECIMAL.replace(
        "return int(", "return int(1.0 * int("
    ).replace("_UP))", "_UP)))"),
    "keeps 26 digits": DECIMAL.replace("import ", "import getcontext, ").replace(
        "    amount =", "    getcontext().prec = 26\n    amount ="
    ),
    "drops the twelfth decimal by rounding": DECIMAL.replace(
        "Decimal(price)", "round(Decimal(price), 11)"
    ),
    "the result wraps at 32 bits": NEXT_DIGIT.replace("[:places])", "[:places]) % 2**32"),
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


@pytest.mark.parametrize(
    "args",
    [
        ("1" * 16, "USD"),
        ("0." + "1" * 13, "USD"),
        ("1.", "USD"),
        ("\u0661", "USD"),
        ("1\n", "USD"),
        ("1", "usd"),
    ],
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
