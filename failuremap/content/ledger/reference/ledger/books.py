"""The books themselves: every entry so far, and the rules for making another."""

import logging
from datetime import date

from .closing import closing_postings
from .entries import Entry, Posting
from .errors import ClosingError, EntryError, RateError
from .groups import Groups, Target
from .money import Money
from .rates import RateTable
from .tally import Tally

log = logging.getLogger(__name__)


class Books:
    """Empty at first. `read_journal` writes in them."""

    def __init__(self) -> None:
        self.rates = RateTable()
        self.groups = Groups()
        self.tally = Tally()
        self.entries: dict[int, Entry] = {}
        # A journal may come in several texts. Its lines are counted through them all.
        self.lines_read = 0
        self.line = 0
        self._reversible: set[int] = set()
        self._closed: date | None = None

    def balance(self, account: str, day: date = date.max) -> Money:
        """The value of an account and those beneath it, at the end of a day."""
        return self.tally.branch(account, day).value

    def holdings(self, account: str, day: date = date.max) -> list[Money]:
        """The same, in the currencies that were paid."""
        return self.tally.branch(account, day).amounts()

    def transfer(self, day: date, amount: Money, source: str, targets: list[Target]) -> None:
        self._require_open(day)
        accounts, ratio = self.groups.shares(targets)
        value = self.rates.value(amount, day)
        parts = map(Posting, accounts, ratio.cut(amount), ratio.cut(value))
        entry = self._enter(day, [Posting(source, -amount, -value), *parts])
        self._reversible.add(entry.number)
        log.info("%s: %s, %s to %s", entry, amount, source, accounts)

    def reverse(self, day: date, number: int) -> None:
        self._require_open(day)
        if number not in self._reversible:
            raise EntryError(f"entry {number} is not a transfer that still stands")
        original = self.entries[number]
        if day < original.day:
            raise EntryError(f"{original} was not made until {original.day}")
        entry = self._enter(day, [posting.opposite() for posting in original.postings])
        self._reversible.remove(number)
        log.info("%s: reverses %s", entry, original)

    def close(self, day: date) -> None:
        if self._is_closed(day):
            raise ClosingError(f"the books are already closed to {self._closed}")
        try:
            postings = closing_postings(self.tally, self.rates, day)
        except RateError as error:
            raise ClosingError(f"cannot value the club's money on {day}") from error
        entry = self._enter(day, postings)
        self._closed = day
        log.info("%s: closes the books to %s", entry, day)

    def _is_closed(self, day: date) -> bool:
        return self._closed is not None and day <= self._closed

    def _require_open(self, day: date) -> None:
        if self._is_closed(day):
            raise EntryError(f"{day} is in a closed period")

    def _enter(self, day: date, postings: list[Posting]) -> Entry:
        entry = Entry(len(self.entries) + 1, day, self.line, postings)
        self.entries[entry.number] = entry
        self.tally.add(entry)
        return entry
