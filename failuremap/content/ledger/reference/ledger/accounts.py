"""Accounts. Colons make a tree of their names, as in `costs:boats:oars`."""

import re
from bisect import bisect_right, insort
from datetime import date

from .entries import Balance, Posting
from .errors import FormatError

BANK = "bank"
MEMBERS = "members"
INCOME = "income"
COSTS = "costs"
FUNDS = "funds"
ROOTS = (BANK, MEMBERS, INCOME, COSTS, FUNDS)

ROWS_ON_A_PAGE = 6
# An entry's day and line, and what it did to the account.
Row = tuple[date, int, list[Posting]]


class Account:
    """Kept as on paper: rows by date, and a balance brought forward to the top of each page."""

    def __init__(self) -> None:
        self.children: list[str] = []
        self._rows: list[Row] = []
        self._brought = [Balance()]

    def write(self, row: Row) -> None:
        day, _, postings = row
        # A late row pushes the last row of each page that follows over to the next.
        for page in range(len(self._brought) - 1, 0, -1):
            last_day, _, pushed = self._rows[page * ROWS_ON_A_PAGE - 1]
            if last_day <= day:
                break
            change = [*postings, *(posting.opposite() for posting in pushed)]
            self._brought[page] = self._brought[page].plus(change)
        insort(self._rows, row)

    def balance(self, day: date) -> Balance:
        count = bisect_right(self._rows, day, key=lambda row: row[0])
        page, rest = divmod(count, ROWS_ON_A_PAGE)
        for full in range(len(self._brought) - 1, page):
            self._brought.append(self._down_to(full, ROWS_ON_A_PAGE))
        return self._down_to(page, rest) if rest else self._brought[page]

    def _down_to(self, page: int, count: int) -> Balance:
        top = page * ROWS_ON_A_PAGE
        rows = self._rows[top : top + count]
        return self._brought[page].plus(posting for row in rows for posting in row[2])


def parse_account(text: str) -> str:
    root, *branches = text.split(":")
    if root not in ROOTS:
        raise FormatError(f"{text!r} is not under one of {', '.join(ROOTS)}")
    for branch in branches:
        check_name(branch)
    return text


def check_name(text: str) -> None:
    if not re.fullmatch(r"[a-z0-9-]+", text):
        raise FormatError(f"{text!r} is not made of a-z, digits and hyphens")


def parent(name: str) -> str:
    return name.rpartition(":")[0]


def covers(first: str, second: str) -> bool:
    """Whether the first account is the second, or stands above it in the tree."""
    return second == first or second.startswith(first + ":")
