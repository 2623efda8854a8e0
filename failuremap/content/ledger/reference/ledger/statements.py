"""What the treasurer prints. All figures are in the home currency."""

import logging
from datetime import date

from .accounts import BANK, COSTS, INCOME, MEMBERS, covers
from .books import Books
from .entries import worth
from .money import Money, total

log = logging.getLogger(__name__)


class Statement:
    """Labelled figures, which `print` sets out in two columns."""

    def __init__(self) -> None:
        self.rows: list[tuple[str, Money]] = []

    def __str__(self) -> str:
        lines = [f"{label:<24} {value.figure():>10}" for label, value in self.rows]
        return "\n".join(lines)

    def add(self, label: str, value: Money) -> None:
        self.rows.append((label, value))


def income_statement(books: Books, day: date = date.max) -> Statement:
    """What has been earned and spent, and not yet closed."""
    statement = Statement()
    earned = _section(statement, books, INCOME, day)
    spent = _section(statement, books, COSTS, day)
    statement.add("surplus", total([earned, -spent]))
    log.info("income statement: earned %s, spent %s", earned, spent)
    return statement


def balance_sheet(books: Books, day: date = date.max) -> Statement:
    """What is in the bank, and what members owe."""
    statement = Statement()
    banked = _section(statement, books, BANK, day)
    owed = _section(statement, books, MEMBERS, day)
    statement.add("net assets", total([banked, owed]))
    log.info("balance sheet: %s in the bank, %s owed", banked, owed)
    return statement


def account_statement(books: Books, account: str) -> Statement:
    """Each entry that changed an account or those beneath it, by date."""
    statement = Statement()
    for entry in sorted(books.entries.values(), key=lambda entry: entry.day):
        change = worth(p for p in entry.postings if covers(account, p.account))
        if change.units:
            statement.add(f"{entry.day} entry {entry.number}", change)
    statement.add("balance", books.balance(account))
    return statement


def _section(statement: Statement, books: Books, root: str, day: date) -> Money:
    """List the accounts under one root, and return their total as it is shown."""
    for account in books.tally.accounts(root):
        value = books.tally.own(account, day).value
        if value.units:
            statement.add(account, _shown(root, value))
    subtotal = _shown(root, books.balance(root, day))
    if subtotal.units:
        statement.add(f"total {root}", subtotal)
    return subtotal


def _shown(root: str, value: Money) -> Money:
    # Income is where money comes from, so its balance runs below zero.
    return -value if root == INCOME else value
