"""Postings filed by account, and what they come to."""

import logging
from datetime import date

from .accounts import covers
from .entries import Entry, Posting, net

log = logging.getLogger(__name__)


class Tally:
    def __init__(self) -> None:
        self._filed: dict[str, list[tuple[date, Posting]]] = {}
        self._sums: dict[str, dict[date, list[Posting]]] = {}

    def add(self, entry: Entry) -> None:
        for posting in entry.postings:
            self._file(entry.day, posting)

    def accounts(self, account: str) -> list[str]:
        """The names in use in this part of the tree, in alphabetical order."""
        return sorted(name for name in self._filed if covers(account, name))

    def own(self, account: str, day: date) -> list[Posting]:
        """What was posted to this very account, up to and including a day."""
        filed = self._filed[account]
        return net(account, (posting for when, posting in filed if when <= day))

    def branch(self, account: str, day: date) -> list[Posting]:
        """The same for the account together with those beneath it."""
        sums = self._sums.setdefault(account, {})
        if day not in sums:
            names = self.accounts(account)
            log.debug("adding up %s from %s", account, names)
            postings = [posting for name in names for posting in self.own(name, day)]
            sums[day] = net(account, postings)
        return sums[day]

    def _file(self, day: date, posting: Posting) -> None:
        account = posting.account
        self._filed.setdefault(account, []).append((day, posting))
        log.debug("filed %s under %s", posting.amount, account)
        for name, sums in self._sums.items():
            if covers(name, account):
                sums.clear()
