"""Amounts of money, counted in whole cents, pence or yen."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from .errors import FormatError

HOME = "EUR"
DECIMALS = {"EUR": 2, "CHF": 2, "GBP": 2, "JPY": 0}


class Money(NamedTuple):
    units: int
    currency: str = HOME

    def __neg__(self) -> "Money":
        return Money(-self.units, self.currency)

    def __repr__(self) -> str:
        return f"{self.figure()} {self.currency}"

    def figure(self) -> str:
        """The amount as it is printed, without its currency."""
        decimals = DECIMALS[self.currency]
        whole, rest = divmod(abs(self.units), 10**decimals)
        sign = "-" if self.units < 0 else ""
        return f"{sign}{whole}.{rest:0{decimals}}" if decimals else f"{sign}{whole}"

    def exchanged(self, rate: Fraction) -> "Money":
        """The amount in the home currency, to the nearest cent."""
        exact = Fraction(self.units, scale(self.currency)) * rate * scale(HOME)
        cents = int(abs(exact) + Fraction(1, 2))
        return Money(-cents if exact < 0 else cents)

    def cut(self, weights: list[int]) -> list["Money"]:
        """One part for each weight. The parts add up to the whole amount."""
        whole = sum(weights)
        parts = []
        passed = given = 0
        for weight in weights:
            passed += weight
            due = int(Fraction(self.units * passed, whole))
            parts.append(Money(due - given, self.currency))
            given = due
        return parts


def scale(currency: str) -> int:
    """How many of its smallest units make one euro, franc, pound or yen."""
    return int(10 ** DECIMALS[currency])


def total(amounts: Iterable[Money], currency: str = HOME) -> Money:
    return Money(sum(amount.units for amount in amounts), currency)


def parse_number(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        raise FormatError(f"{text!r} is not a number")
    return Fraction(text)


def parse_currency(text: str) -> str:
    if text not in DECIMALS:
        raise FormatError(f"{text!r} is not one of {', '.join(DECIMALS)}")
    return text


def parse_money(figure: str, currency: str = HOME) -> Money:
    units = parse_number(figure) * scale(parse_currency(currency))
    if units.denominator != 1:
        raise FormatError(f"{figure} is too fine an amount for {currency}")
    return Money(int(units), currency)
