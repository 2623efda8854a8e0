"""Entries, the postings of which they are made, and what postings come to."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from .money import Money, total


class Posting(NamedTuple):
    """A change to one account: as it was paid, and valued in the home currency."""

    account: str
    amount: Money
    value: Money

    def opposite(self) -> "Posting":
        return Posting(self.account, -self.amount, -self.value)


class Entry:
    """Postings that were made together. Their values add up to zero."""

    def __init__(self, number: int, day: date, line: int, postings: list[Posting]) -> None:
        self.number = number
        self.day = day
        self.line = line
        self.postings = postings

    def __repr__(self) -> str:
        return f"entry {self.number} (line {self.line})"

    def by_account(self) -> dict[str, list[Posting]]:
        found: dict[str, list[Posting]] = {}
        for posting in self.postings:
            found.setdefault(posting.account, []).append(posting)
        return found


class Balance(dict[str, int]):
    """What an account holds of each currency, and the value of it all."""

    def __init__(self) -> None:
        self.cents = 0

    def __repr__(self) -> str:
        return f"{self.amounts()} worth {self.value}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Balance) and self.cents == other.cents and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    @property
    def value(self) -> Money:
        return Money(self.cents)

    def amounts(self) -> list[Money]:
        return [Money(self[currency], currency) for currency in sorted(self)]

    def plus(self, postings: Iterable[Posting]) -> "Balance":
        result = combined([self])
        for _, amount, value in postings:
            result.count(amount.currency, amount.units)
            result.cents += value.units
        return result

    def count(self, currency: str, units: int) -> None:
        if units := units + self.pop(currency, 0):
            self[currency] = units


def combined(balances: Iterable[Balance]) -> Balance:
    result = Balance()
    for balance in balances:
        for currency, units in balance.items():
            result.count(currency, units)
        result.cents += balance.cents
    return result


def worth(postings: Iterable[Posting]) -> Money:
    return total(posting.value for posting in postings)
