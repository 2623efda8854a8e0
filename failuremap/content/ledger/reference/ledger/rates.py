"""Exchange rates, each with the day from which it applies."""

import logging
from bisect import bisect_right
from datetime import date
from fractions import Fraction

from .errors import RateError
from .money import HOME, Money

log = logging.getLogger(__name__)

GOOD_FOR_DAYS = 31


class RateTable:
    def __init__(self) -> None:
        self._rates: dict[str, list[tuple[date, Fraction]]] = {}
        self._found: dict[str, dict[date, tuple[date, Fraction]]] = {}

    def add(self, day: date, currency: str, rate: Fraction) -> None:
        self._rates.setdefault(currency, []).insert(self._count(currency, day), (day, rate))
        found = self._found.get(currency, {})
        self._found[currency] = {asked: found[asked] for asked in found if asked < day}
        log.info("%s is worth %g %s from %s", currency, rate, HOME, day)

    def value(self, amount: Money, day: date) -> Money:
        """What an amount is worth in the home currency on a day."""
        if amount.currency == HOME or not amount.units:
            return Money(amount.units)
        return amount.exchanged(self._rate(amount.currency, day))

    def _rate(self, currency: str, day: date) -> Fraction:
        found = self._found.get(currency, {})
        if day not in found:
            if not (count := self._count(currency, day)):
                raise RateError(f"no {currency} rate had been set by {day}")
            found[day] = self._rates[currency][count - 1]
        since, rate = found[day]
        if (day - since).days > GOOD_FOR_DAYS:
            raise RateError(f"the {currency} rate of {since} is too old for {day}")
        return rate

    def _count(self, currency: str, day: date) -> int:
        return bisect_right(self._rates.get(currency, []), day, key=lambda quote: quote[0])
