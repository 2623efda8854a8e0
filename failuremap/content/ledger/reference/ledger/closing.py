"""The entry that ends a period."""

import logging
from collections.abc import Iterator
from datetime import date

from .accounts import BANK, COSTS, FUNDS, INCOME, MEMBERS
from .entries import Balance, Posting, worth
from .money import Money, total
from .rates import RateTable
from .tally import Tally

log = logging.getLogger(__name__)


def closing_postings(tally: Tally, rates: RateTable, day: date) -> list[Posting]:
    """Revalue what the club has, empty its income and costs, and settle with funds."""
    assets = _standing(tally, day, BANK, MEMBERS)
    postings = [_revaluation(account, held, rates, day) for account, held in assets]
    for account, held in _standing(tally, day, INCOME, COSTS):
        postings += [Posting(account, -amount, Money(0)) for amount in held.amounts()]
        postings.append(Posting(account, Money(0), -held.value))
    rest = -worth(postings)
    log.debug("%s goes to %s", rest, FUNDS)
    postings.append(Posting(FUNDS, rest, rest))
    return [posting for posting in postings if posting.amount.units or posting.value.units]


def _standing(tally: Tally, day: date, *roots: str) -> Iterator[tuple[str, Balance]]:
    for root in roots:
        for account in tally.accounts(root):
            yield account, tally.own(account, day)


def _revaluation(account: str, held: Balance, rates: RateTable, day: date) -> Posting:
    today = total(rates.value(amount, day) for amount in held.amounts())
    return Posting(account, Money(0), total([today, -held.value]))
