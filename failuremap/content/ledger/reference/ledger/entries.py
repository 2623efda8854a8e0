"""Entries, and the postings of which they are made."""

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

    def __init__(self, number: int, day: date, postings: list[Posting]) -> None:
        self.number = number
        self.day = day
        self.postings = postings

    def __repr__(self) -> str:
        return f"<entry {self.number} of {self.day}>"


def net(account: str, postings: Iterable[Posting]) -> list[Posting]:
    """The same effect in one posting for each currency."""
    by_currency: dict[str, list[Posting]] = {}
    for posting in postings:
        by_currency.setdefault(posting.amount.currency, []).append(posting)
    return [
        Posting(account, total((p.amount for p in alike), currency), worth(alike))
        for currency, alike in sorted(by_currency.items())
    ]


def worth(postings: Iterable[Posting]) -> Money:
    return total(posting.value for posting in postings)
