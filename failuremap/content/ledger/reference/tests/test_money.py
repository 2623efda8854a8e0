from fractions import Fraction

import pytest
from ledger import FormatError
from ledger.money import Money, Ratio, parse_money, total


@pytest.mark.parametrize("text", ["12.50 EUR", "-0.05 CHF", "0.00 GBP", "1200 JPY"])
def test_an_amount_prints_as_it_was_written(text: str) -> None:
    assert str(parse_money(*text.split())) == text


@pytest.mark.parametrize("text", ["1.005 EUR", "1.5 JPY", "1,50 EUR", "5 XYZ"])
def test_a_bad_amount_is_refused(text: str) -> None:
    with pytest.raises(FormatError):
        parse_money(*text.split())


def test_exchange_rounds_half_a_cent_away_from_zero() -> None:
    assert Money(10, "CHF").exchanged(Fraction("1.05")) == Money(11)
    assert Money(-10, "CHF").exchanged(Fraction("1.05")) == Money(-11)


def test_yen_have_no_decimals() -> None:
    assert Money(1000, "JPY").exchanged(Fraction("0.0062")) == Money(620)


def test_parts_follow_the_weights() -> None:
    assert Ratio(1, 2).cut(Money(9000)) == [Money(3000), Money(6000)]
    assert Ratio(1, 1, 1).cut(Money(10000)) == [Money(3333), Money(3333), Money(3334)]


@pytest.mark.parametrize("units", [0, 1, 100, 9999, -1, -100, -9999])
def test_no_cent_is_lost_in_cutting(units: int) -> None:
    assert total(Ratio(3, 1, 1, 2).cut(Money(units))) == Money(units)
