"""The entry that ends a period."""

import logging
from collections.abc import Iterator
from datetime import date

from .accounts import BANK, COSTS, FUNDS, INCOME, MEMBERS
from .entries import Posting, worth
from .money import Money
from .rates import RateTable
from .tally import Tally

log = logging.getLogger(__name__)


def closing_postings(tally: Tally, rates: RateTable, day: date) -> list[Posting]:
    """Revalue what the club has, empty its income and costs, and settle with funds."""
    assets = _standing(tally, day, BANK, MEMBERS)
    postings = [_revaluation(held, rates, day) for held in assets]
    postings += [held.opposite() for held in _standing(tally, day, INCOME, COSTS)]
    rest = -worth(postings)
    log.debug("%s goes to %s", rest, FUNDS)
    return [*postings, Posting(FUNDS, rest, rest)]


def _standing(tally: Tally, day: date, *roots: str) -> Iterator[Posting]:
    for root in roots:
        for account in tally.accounts(root):
            yield from tally.own(account, day)


def _revaluation(held: Posting, rates: RateTable, day: date) -> Posting:
    today = rates.value(held.amount, day)
    gain = Money(today.units - held.value.units)
    return Posting(held.account, Money(0, held.amount.currency), gain)
