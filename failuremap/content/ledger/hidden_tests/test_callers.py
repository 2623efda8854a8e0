"""What a caller relies on beside the figures: errors, the log, line ends and the cost."""

import logging
from datetime import date, timedelta

import pytest
from ledger import (
    Books,
    ClosingError,
    FormatError,
    JournalError,
    RateError,
    account_statement,
    balance_sheet,
    income_statement,
    read_journal,
)

from failuremap.driving import operations


def books_of(*texts):
    books = Books()
    for text in texts:
        read_journal(books, text)
    return books


def refusal_of(books, text):
    with pytest.raises(JournalError) as caught:
        read_journal(books, text)
    return caught.value


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\f", "\u2028"], ids=ascii)
def test_any_line_end_will_do(end):
    books, spent = Books(), 0
    for euros in range(1, 7):
        lines = ["# Zürich, 5 €", "", *[f"2025-01-01\t{euros}.00 bank > costs # café"] * 7]
        read_journal(books, end.join(lines) + end * (euros % 2))
        spent += 700 * euros
        assert books.balance("costs").units == spent
    error = refusal_of(books, end.join(["", "# note", "  no   such line # why", "nor this"]))
    assert (error.line, str(error)) == (3, "line 3: no such line")
    assert isinstance(error.__cause__, FormatError)


def test_the_lines_before_a_refusal_stand_and_those_after_it_do_not():
    books, line = Books(), "2025-01-01 {}.00 bank > costs\n"
    for count in range(1, 5):
        text = "\n\n" + line.format(10 - count) * 4 + "nonsense\n" + line.format(100)
        assert refusal_of(books, text).line == 7
        assert books.balance("costs").units == 400 * sum(range(10 - count, 10))
    read_journal(books, "2025-01-01 reverse 16")
    assert books.balance("costs").units == 11_400


def test_a_closing_that_wants_a_rate_says_which_and_can_be_tried_again():
    books = books_of("2025-08-11 rate CHF 1\n2025-08-11 0.01 CHF income > members:cox")
    closing = refusal_of(books, "2025-12-31 close").__cause__
    assert isinstance(closing, ClosingError) and "2025-12-31" in str(closing)
    assert isinstance(closing.__cause__, RateError)
    assert "CHF" in str(closing.__cause__) and "2025-08-11" in str(closing.__cause__)
    read_journal(books, "2025-11-30 rate CHF 3\n2025-12-31 close")
    assert str(books.balance("members")) == "0.03 EUR"


def test_an_answer_belongs_to_the_caller():
    books = books_of("2025-01-01 5.00 income > bank:a")
    balance, holdings, sheet = books.balance("bank"), books.holdings("bank"), balance_sheet(books)
    printed = str(sheet)
    books.holdings("bank").clear()
    books.holdings("costs").append(balance)
    assert (books.holdings("bank"), books.holdings("costs")) == ([balance], [])
    read_journal(books, "2025-01-01 1.00 income > bank:a")
    assert (str(balance), str(holdings), str(sheet)) == ("5.00 EUR", "[5.00 EUR]", printed)


def test_statements_are_set_out_in_two_columns():
    books = books_of("2025-01-01 5.00 income:fees > bank\n2025-01-09 1.00 bank > costs")
    assert str(income_statement(books, day=date(2025, 1, 8))).splitlines() == [
        "income:fees                    5.00",
        "total income                   5.00",
        "surplus                        5.00",
    ]


def test_the_first_and_last_days_of_the_calendar_count():
    books = books_of("9999-12-31 2.00 funds > bank", "", "0001-01-01 1.00 funds > bank")
    assert books.balance("bank", day=date.min).units == 100
    assert books.balance("bank").units == books.balance("bank", date.max).units == 300


def test_large_amounts_and_weights_are_exact():
    big = 10**20
    books = books_of(
        f"@even = costs:a*{big} costs:b*{big}\n@odd = members:a*{big + 1} members:b*{big - 1}",
        f"2025-01-01 {2 * big} bank > @even\n2025-01-01 {2 * big + 1} bank > @odd members:c",
    )
    shares = [books.balance(f"members:{name}").units for name in "abc"]
    assert shares == [100 * (big + 1), 100 * (big - 1), 100]
    read_journal(books, "2025-01-01 0.01 bank > members:a")
    assert books.balance("members").units == 100 * (2 * big + 1) + 1


def test_entries_and_statements_are_logged_and_the_sums_behind_them(caplog):
    caplog.set_level(logging.DEBUG, logger="ledger")
    books = books_of("2025-01-01 5.00 income > bank\n\n2025-01-02 7.00 bank > costs")
    income_statement(books)
    balance_sheet(books)
    assert any(record.levelno == logging.DEBUG for record in caplog.records)
    read_journal(books, "2025-01-03 reverse 2\n2025-01-04 close")
    told = "\n".join(one.getMessage() for one in caplog.records if one.levelno == logging.INFO)
    for words in ["entry 1", "5.00 EUR", "entry 2", "entry 3", "entry 4"]:
        assert words in told
    assert told.count("income statement") == told.count("balance sheet") == 1


@pytest.mark.parametrize("lines_in_a_text", [1, 400])
def test_a_long_journal_is_added_up_once(lines_in_a_text, caplog):
    caplog.set_level(logging.WARNING, logger="ledger")
    days = [date(2025, 12, 31) - timedelta(number) for number in range(400)]
    lines = [f"{day} {3 * n}.00 bank > @crew costs:c{n % 50}" for n, day in enumerate(days)]
    books = books_of("@crew = members:a members:b")
    with operations(600 * len(lines)):
        for start in range(0, len(lines), lines_in_a_text):
            read_journal(books, "\n".join(lines[start : start + lines_in_a_text]))
        assert books.balance("costs").units == 100 * sum(range(400))
    assert len(str(account_statement(books, "members:a")).splitlines()) == 400
