"""The tree of accounts, and what each of its branches comes to."""

import logging
from bisect import bisect_left, insort
from datetime import date

from .accounts import Account, parent
from .entries import Balance, Entry, combined

log = logging.getLogger(__name__)


class Tally:
    """Entries wait until a figure is wanted, so that a long journal is added up once."""

    def __init__(self) -> None:
        self._accounts: dict[str, Account] = {}
        self._names: list[str] = []
        self._totals: dict[str, Balance] = {}
        self._waiting: list[Entry] = []
        self._latest = date.min

    def add(self, entry: Entry) -> None:
        self._waiting.append(entry)

    def accounts(self, name: str) -> list[str]:
        """The names in use in this part of the tree, in alphabetical order."""
        self.settle()
        if name not in self._accounts:
            return []
        first, last = (bisect_left(self._names, name + mark) for mark in ":;")
        return [name, *self._names[first:last]]

    def own(self, name: str, day: date) -> Balance:
        """What was posted to this very account, up to and including a day."""
        self.settle()
        return self._accounts[name].balance(day)

    def branch(self, name: str, day: date) -> Balance:
        """The same for the account together with those beneath it."""
        self.settle()
        if day >= self._latest:
            return self._totals.get(name, Balance())
        return combined(self.own(other, day) for other in self.accounts(name))

    def settle(self) -> None:
        if not self._waiting:
            return
        batch, self._waiting = sorted(self._waiting, key=lambda entry: entry.day), []
        touched: list[str] = []
        for entry in batch:
            for name, postings in entry.by_account().items():
                self._open(name).write((entry.day, entry.line, postings))
                if name not in touched:
                    insort(touched, name)
        self._latest = max(self._latest, batch[-1].day)
        self._add_up(touched)

    def _open(self, name: str) -> Account:
        if name not in self._accounts:
            self._accounts[name] = Account()
            insort(self._names, name)
            if above := parent(name):
                self._open(above).children.append(name)
        return self._accounts[name]

    def _add_up(self, queue: list[str]) -> None:
        """Work from the leaves towards the roots, as far as anything has changed."""
        worked = {}
        while queue:
            name = queue.pop()
            account, known = self._accounts[name], self._totals.get(name)
            beneath = [self._totals[child] for child in account.children]
            total = combined([account.balance(self._latest), *beneath])
            worked[name] = total
            if total != known:
                self._totals[name] = total
                if (above := parent(name)) and above not in queue:
                    insort(queue, above)
        log.debug("added up %s", worked)
