"""The work grows no faster than the books. Lines are counted, not time."""

import gc
import logging
import sys
from datetime import date, timedelta

import pytest
from ledger import Books, account_statement, balance_sheet, read_journal


def lines_run(action, *arguments):
    lines, before = 0, sys.gettrace()

    def count(frame, event, value):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        action(*arguments)
    finally:
        sys.settrace(before)
    return lines


@pytest.fixture(autouse=True)
def no_log(caplog):
    caplog.set_level(logging.WARNING, logger="ledger")


def day(number):
    return date(2025, 1, 1) + timedelta(number)


SHAPES = {
    "accounts": lambda n: f"{day(0)} 1 bank > members:m{n}",
    "days": lambda n: f"{day(n)} 1 bank > members",
    "one day": lambda n: f"{day(0)} {n} bank > members",
    "ratios": lambda n: f"{day(0)} 9 bank > members:a*{n + 1} members:b",
    "rates": lambda n: f"{day(n)} rate CHF 2",
    "reversals": lambda n: f"{day(0)} " + (f"reverse {n}" if n % 2 else "1 bank > members"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_sixteen_times_the_journal_takes_at_most_thirty_times_the_work(shape):
    def keep_books(size):
        books = Books()
        for number in range(size):
            read_journal(books, SHAPES[shape](number))
        balance_sheet(books, day(size // 2))
        account_statement(books, "members")
        read_journal(books, f"{day(size)} close")

    assert lines_run(keep_books, 224) < 30 * lines_run(keep_books, 14)


def books_with(shape, size):
    books = Books()
    read_journal(books, "\n".join(map(SHAPES[shape], range(size))))
    books.balance("bank")
    return books


@pytest.mark.parametrize("shape", ["accounts", "days", "ratios"])
def test_an_entry_costs_nothing_in_the_accounts_that_it_leaves_alone(shape):
    def enter_and_ask(books):
        read_journal(books, f"\n# a note\n{day(999)} 1 income:fees > costs:hall")
        assert books.balance("costs").units == 100
        books.holdings("income")

    small, large = (lines_run(enter_and_ask, books_with(shape, size)) for size in (6, 300))
    assert large < 1.8 * small


def test_asking_again_does_not_add_up_every_row_again():
    def ask(books, size):
        for number in range(size - 6, size):
            assert books.balance("members", day(number)).units == 100 * (number + 1)
        books.balance("bank")

    small, large = (lines_run(ask, books_with("days", size), size) for size in (12, 300))
    assert large < 4 * small


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_of_the_books_is_kept_once_they_are_gone(shape):
    def objects_after(size):
        books_with(shape, size)
        gc.collect()
        return len(gc.get_objects())

    before = objects_after(6)
    assert objects_after(400) - before < 300
