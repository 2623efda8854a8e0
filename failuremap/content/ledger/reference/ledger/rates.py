"""Exchange rates, each with the day from which it applies."""

import logging
from datetime import date
from fractions import Fraction

from .errors import RateError
from .money import HOME, Money

log = logging.getLogger(__name__)

GOOD_FOR_DAYS = 31


class RateTable:
    def __init__(self) -> None:
        self._rates: dict[str, dict[date, Fraction]] = {}

    def add(self, day: date, currency: str, rate: Fraction) -> None:
        self._rates.setdefault(currency, {})[day] = rate
        log.info("%s is worth %g %s from %s", currency, rate, HOME, day)

    def value(self, amount: Money, day: date) -> Money:
        """What an amount is worth in the home currency on a day."""
        if amount.currency == HOME or not amount.units:
            return Money(amount.units)
        return amount.exchanged(self._rate(amount.currency, day))

    def _rate(self, currency: str, day: date) -> Fraction:
        rates = self._rates.get(currency, {})
        since = max((start for start in rates if start <= day), default=None)
        if since is None:
            raise RateError(f"no {currency} rate had been set by {day}")
        if (day - since).days > GOOD_FOR_DAYS:
            raise RateError(f"the {currency} rate of {since} is too old for {day}")
        log.debug("using the %s rate of %s for %s", currency, since, day)
        return rates[since]
