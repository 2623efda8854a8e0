"""Amounts of money, counted in whole cents, pence or yen."""

import re
from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import accumulate, pairwise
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
        top = 2 * abs(self.units) * rate.numerator * scale(HOME)
        bottom = rate.denominator * scale(self.currency)
        cents = (top // bottom + 1) // 2
        return Money(-cents if self.units < 0 else cents)


class Ratio:
    """Cuts amounts into parts that add up to the whole."""

    def __init__(self, *weights: int) -> None:
        whole = sum(weights)
        self.weights = weights
        self.marks = tuple(Fraction(passed, whole) for passed in accumulate(weights))
        self._parts: dict[int, list[int]] = {}

    def cut(self, amount: Money) -> list[Money]:
        size, sign = abs(amount.units), -1 if amount.units < 0 else 1
        if size not in self._parts:
            due = [size * mark.numerator // mark.denominator for mark in self.marks]
            self._parts[size] = [end - start for start, end in pairwise([0, *due])]
        return [Money(sign * part, amount.currency) for part in self._parts[size]]


class Ratios:
    """Keeps each ratio, and with it the cuts that it has made."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Ratio] = {}

    def of(self, weights: Iterable[int]) -> Ratio:
        ratio = Ratio(*weights)
        return self._kept.setdefault(ratio.weights, ratio)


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
